"""Registers the panels and receivers of scenes, recaps and the inbox."""

from django.apps import AppConfig


class EveningsConfig(AppConfig):
    name = "evenings"
