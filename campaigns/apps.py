import logging
from importlib import import_module

from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import_module("campaigns.panels")
        import_module("campaigns.devices")
        for handler in logging.getLogger().handlers:
            handler.addFilter(import_module("campaigns.links").hide_in_log)
