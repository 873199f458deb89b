import zlib
from functools import lru_cache

import msgspec
from django.db import models
from django.urls import reverse
from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.models.campaign import new_token
from characters.models import Character
from encounters.fogged_play import Shroud
from encounters.layout import Backdrop
from encounters.plans import Plan
from rules.common.documents import typed
from rules.engine.maps import BattleMap, Fog


class Encounter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=80)
    stored_plan = models.JSONField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("builder", args=[self.campaign_id, self.pk])

    @property
    def plan(self) -> Plan:
        return typed(self.stored_plan, Plan)


class Draft(models.Model):
    """A plan to undo to or, if it is ahead, to redo to."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="drafts")
    stored_plan = models.JSONField()
    is_ahead = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Draft {self.pk}"


@lru_cache(maxsize=64)
def _read_map(stored: str) -> BattleMap:
    return msgspec.json.decode(stored, type=BattleMap)


@lru_cache(maxsize=64)
def _under(map: BattleMap, fog: Fog) -> BattleMap:
    return replace(map, fog=fog) if fog else map


class Fight(models.Model):
    """What undo restores is in its revisions. What is here is how the table is being run."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="fights")
    name = models.CharField(max_length=80)
    stored_map = models.TextField(help_text="JSON. It never changes, so revisions leave it out.")
    stored_backdrop = models.JSONField(default=dict, help_text="Empty if the map has no picture.")
    is_mapless = models.BooleanField(default=False)
    characters = models.ManyToManyField(Character, related_name="fights")
    head = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    is_open = models.BooleanField(default=True)
    log_start = models.PositiveBigIntegerField(default=0, help_text="The last entry of the log before it began.")
    salt = models.CharField(max_length=32, default=new_token, help_text="Changed by undo, which renews every token.")
    ahead = models.JSONField(default=list, help_text="Undone revisions, the next to redo first.")
    is_paused = models.BooleanField(default=False, help_text="After an undo, nothing rolls or plays by itself.")
    kept_dice = models.JSONField(default=list, help_text="Dice that are to come up again.")
    kept_until = models.PositiveIntegerField(default=0, help_text="The last round in which they do.")
    gm_types_dice = models.BooleanField(default=False, help_text="For the foes and allies.")
    piloted = models.JSONField(default=list, help_text="Pieces, `unit:NAME` and `foes`.")
    habits = models.JSONField(default=list, help_text="Pieces whose standing answers are on.")
    ping = models.JSONField(default=dict)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.campaign_id, self.pk])

    @property
    def map(self) -> BattleMap:
        """Without its fog."""
        return _read_map(self.stored_map)

    def map_at(self, revision: "Revision | None") -> BattleMap:
        return _under(self.map, revision.shroud.fog) if revision else self.map

    @property
    def backdrop(self) -> Backdrop | None:
        return typed(self.stored_backdrop, Backdrop) if self.stored_backdrop else None

    @property
    def topic(self) -> str:
        return f"fight:{self.pk}"

    @property
    def stamp(self) -> str:
        """Names the head as a screen saw it. Coming back to the same head gives a new stamp."""
        return f"{self.head_id}-{self.salt[:8]}"


class Revision(models.Model):
    """The whole of a fight after one command. Revisions are only ever added."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="revisions")
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="children")
    compressed = models.BinaryField()
    dice = models.JSONField(default=list, help_text="The command's rolls, each as owner and purpose, then faces.")
    stored_shroud = models.JSONField(default=dict, help_text="The fog, and the foes under it.")

    def __str__(self) -> str:
        return f"Revision {self.pk}"

    @property
    def shroud(self) -> Shroud:
        return typed(self.stored_shroud, Shroud)

    @property
    def state(self) -> bytes:
        return zlib.decompress(self.compressed)
