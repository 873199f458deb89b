"""Registers the builder's panel."""

from importlib import import_module

from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        import_module("encounters.deleting")
        import_module("encounters.on_stage")
        import_module("encounters.page_links")
        import_module("encounters.panels")
        import_module("encounters.stat_blocks")
