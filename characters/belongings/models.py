"""Holders: the rows for coin and things that no character has."""

from typing import Annotated

from django.db import models
from msgspec import Meta, Struct

from campaigns.models import Campaign
from characters.profile import MAX_PURSE
from rules.common.documents import typed
from rules.common.setup import Document
from rules.common.things import Key, Thing, Things


class Contents(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=100)]
    kind: Annotated[str, Meta(max_length=20)]
    """Also a column. It is here so that a take-back can make the row again."""
    coins: Annotated[int, Meta(ge=0, le=MAX_PURSE)]
    things: dict[Key, Thing]
    details: Document
    """Whatever else its kind keeps, such as whether the players can see it."""


class Holder(models.Model):
    """The party's stash and purse, a shop's stock, a pile of loot or a container."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="holders")
    key = models.CharField(max_length=30, help_text="Its account in the ledger, on any server.")
    kind = models.CharField(max_length=20)
    document = models.JSONField(help_text="Its `Contents`.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "key", name="one_holder_a_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return str(self.document["name"])

    @property
    def coins(self) -> int:
        return int(self.document["coins"])

    @property
    def things(self) -> Things:
        return typed(self.document, Contents).things

    @property
    def details(self) -> Document:
        return dict(self.document["details"])
