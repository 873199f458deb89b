"""Fights, their revisions, procedures, and what is drawn on maps."""

import zlib
from functools import lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from campaigns.models import Act, Campaign, Member
from campaigns.models.campaign import new_token
from campaigns.models.keys import new_key
from campaigns.models.standing import Standing
from characters.models import Character
from play.fights.fog_of_war import FogState
from play.maps.backdrop import Backdrop
from play.maps.stored import read_map
from rules.common.documents import typed
from rules.engine.maps import BattleMap, Fog


@lru_cache(maxsize=64)
def _under(map: BattleMap, fog: Fog) -> BattleMap:
    return replace(map, fog=fog) if fog else map


class Fight(models.Model):
    """A fight, and how its table is being run. What undo restores is in its revisions."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    encounter = models.ForeignKey("encounters.Encounter", models.SET_NULL, null=True, related_name="fights")
    act = models.ForeignKey(Act, models.SET_NULL, null=True, related_name="fights", help_text="That began it.")
    name = models.CharField(max_length=80)
    stored_map = models.TextField(help_text="JSON. It never changes, so revisions leave it out.")
    stored_backdrop = models.JSONField(default=dict, help_text="Empty if the map has no picture.")
    is_mapless = models.BooleanField(default=False)
    is_in_place = models.BooleanField(default=False, help_text="Whether it broke out while its encounter was explored.")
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

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.campaign_id, self.pk])

    @property
    def map(self) -> BattleMap:
        """The map, without its fog."""
        return read_map(self.stored_map)

    def map_at(self, revision: "Revision | None") -> BattleMap:
        return _under(self.map, revision.fog_state.fog) if revision else self.map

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
    trader = models.CharField(max_length=20, blank=True, help_text="The piece whose things it changed from outside.")

    def __str__(self) -> str:
        return f"Revision {self.pk}"

    @property
    def fog_state(self) -> FogState:
        return typed(self.stored_shroud, FogState)

    @property
    def state(self) -> bytes:
        return zlib.decompress(self.compressed)


class Procedure(models.Model):
    """A check, a rest or a trap, run on the engine between fights. It is open while it waits for someone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="procedures")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    title = models.CharField(max_length=200)
    state = models.BinaryField()
    is_secret = models.BooleanField(default=False)
    is_open = models.BooleanField(default=True)
    act = models.ForeignKey(Act, models.SET_NULL, null=True, related_name="procedures", help_text="That it adds to.")
    has_changed = models.BooleanField(default=False, help_text="If so, cancelling it is taking its act back.")
    sequel = models.JSONField(default=dict, help_text="What another app is to do with the result.")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "is_open"], name="waiting_procedures")]

    def __str__(self) -> str:
        return self.title

    @property
    def topic(self) -> str:
        return f"procedure:{self.pk}"


class KeptStunt(models.Model):
    """A stunt's terms, which the GM can offer again from a later card."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="kept_stunts")
    key = models.CharField(max_length=12, default=new_key, editable=False, help_text="Names it on any server.")
    name = models.CharField(max_length=60)
    document = models.JSONField(help_text="Its `Terms`, which name roles in place of pieces.")
    is_deleted = models.BooleanField(default=False)

    objects = models.Manager["KeptStunt"]()
    standing = Standing["KeptStunt"]()

    class Meta:
        default_manager_name = "standing"
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name


class MapMark(models.Model):
    """A stroke, or someone's latest pointing, on the map of a place or else of a fight."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    encounter = models.ForeignKey("encounters.Encounter", models.CASCADE, null=True, related_name="+")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32, default=new_token, help_text="An id would tell of strokes that are unseen.")
    points = models.JSONField()
    colour = models.PositiveSmallIntegerField()
    is_ping = models.BooleanField(default=False)
    is_gms = models.BooleanField(default=False, help_text="If so, players get only what lies on ground that they know.")
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Mark {self.pk}"
