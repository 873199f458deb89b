"""Registers the characters' panels and signal receivers."""

from importlib import import_module

from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        import_module("characters.act_kind")
        import_module("characters.deleting")
        import_module("characters.panels")
        import_module("characters.belongings.loot_panel")
        import_module("characters.receivers")
        import_module("characters.speakers")
