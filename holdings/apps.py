"""Registers the holdings' panels and signal receivers."""

from importlib import import_module

from django.apps import AppConfig


class HoldingsConfig(AppConfig):
    name = "holdings"

    def ready(self) -> None:
        import_module("holdings.act_kind")
        import_module("holdings.defence_fights")
        import_module("holdings.grounds")
        import_module("holdings.panels")
        import_module("holdings.receivers")
        import_module("holdings.shops.on_stage")
