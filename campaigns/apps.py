"""Registers the campaigns' panels and signal receivers."""

import logging
from importlib import import_module

from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import_module("campaigns.journal.on_stage")
        import_module("campaigns.journal.deleting")
        import_module("campaigns.stage.panels")
        import_module("campaigns.panels")
        import_module("campaigns.dock.chat_tab")
        import_module("campaigns.dock.signs")
        import_module("campaigns.dock.unread")
        import_module("campaigns.acts.clock")
        import_module("campaigns.acts.panels")
        import_module("campaigns.members.panels")
        import_module("campaigns.journal.panels")
        import_module("campaigns.accounts.devices")
        for handler in logging.getLogger().handlers:
            handler.addFilter(import_module("campaigns.accounts.links").hide_in_log)
