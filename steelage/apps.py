from django.apps import AppConfig
from django.db.backends.signals import connection_created

from steelage.pool import replace_if_dropped


class SteelAgeConfig(AppConfig):
    name = "steelage"

    def ready(self) -> None:
        connection_created.connect(replace_if_dropped)
