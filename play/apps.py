"""Registers play's panels, chores and signal receivers."""

from importlib import import_module

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        for module in (
            "receivers",
            "captions",
            "fights.act_kind",
            "fights.autopilot",
            "fights.sheet_locks",
            "fights.panels",
            "fights.speakers",
            "procedures.panels",
            "procedures.party_orders",
            "stat_blocks.among_the_party",
            "stunts.kept",
        ):
            import_module(f"play.{module}")
