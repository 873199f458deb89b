"""Registers the panels of a place, and its kind of record."""

from importlib import import_module

from django.apps import AppConfig


class PlacesConfig(AppConfig):
    name = "places"

    def ready(self) -> None:
        for module in (
            "act_kind",
            "arriving",
            "doorways",
            "exits",
            "on_stage",
            "panels",
            "placing_card",
            "redesigning",
            "rivals",
            "token_cards",
            "sneaking",
            "sneaking_display",
            "speakers",
            "vicinity",
        ):
            import_module(f"places.{module}")
        for module in ("locks", "people", "props", "traps"):
            import_module(f"places.features.{module}")
        for module in ("ending", "fallen", "meeting", "panels", "prisoners", "prompts"):
            import_module(f"places.fights.{module}")
