import zlib
from functools import lru_cache

import msgspec
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Character
from encounters.plans import Plan
from rules.common.documents import typed
from rules.engine.maps import BattleMap


class Encounter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=80)
    stored_plan = models.JSONField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def plan(self) -> Plan:
        return typed(self.stored_plan, Plan)


@lru_cache(maxsize=64)
def _read_map(stored: str) -> BattleMap:
    return msgspec.json.decode(stored, type=BattleMap)


class Fight(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    name = models.CharField(max_length=80)
    stored_map = models.TextField(help_text="JSON. It never changes, so revisions leave it out.")
    characters = models.ManyToManyField(Character, related_name="fights")
    head = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    is_open = models.BooleanField(default=True)
    log_start = models.PositiveBigIntegerField(default=0, help_text="The last entry of the log before it began.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.campaign_id, self.pk])

    @property
    def map(self) -> BattleMap:
        return _read_map(self.stored_map)

    @property
    def topic(self) -> str:
        return f"fight:{self.pk}"


class Revision(models.Model):
    """The whole of a fight after one command. Revisions are only ever added."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="revisions")
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="children")
    compressed = models.BinaryField()
    dice = models.JSONField(default=list, help_text="The command's rolls, each as owner and purpose, then faces.")

    def __str__(self) -> str:
        return f"Revision {self.pk}"

    @property
    def state(self) -> bytes:
        return zlib.decompress(self.compressed)
