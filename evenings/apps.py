"""Registers the panels and receivers of scenes, recaps and the inbox."""

from importlib import import_module

from django.apps import AppConfig


class EveningsConfig(AppConfig):
    name = "evenings"

    def ready(self) -> None:
        for module in (
            "inbox.prompt_finders",
            "inbox.record_finders",
            "inbox.panels",
            "inbox.messages",
            "scenes.deleting",
            "scenes.panels",
            "scenes.tonight_tab",
            "recaps.attendance",
            "recaps.pages",
            "recaps.panels",
        ):
            import_module(f"evenings.{module}")
