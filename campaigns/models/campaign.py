"""Campaigns, their members and invitations, and the receipts of commands."""

import secrets
from copy import copy
from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.memory import NO_MEMORY, Memory
from campaigns.models.account import Account
from campaigns.models.device import Device
from rules.common.clock import day_of, time_of
from rules.registry import SYSTEMS, AnySystem

if TYPE_CHECKING:
    from campaigns.acts.writer import ActWriter

INVITATION_LIFETIME = timedelta(days=14)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    system_id = models.CharField("system", max_length=30)
    switches = models.JSONField(default=list)
    options = models.JSONField(default=dict, help_text="The system's own settings.")
    stored_versions = models.JSONField(default=dict, help_text="How many of the rules' upgrades its rows have had.")
    currency = models.CharField(max_length=20, default="silver")
    open_sheets = models.BooleanField("Players can read each other's sheets", default=True)
    free_gear = models.BooleanField(
        "Players can take gear freely",
        default=False,
        help_text="Otherwise, once a character is made, its gear comes from a purchase, a gift, loot or the GM.",
    )
    clock = models.PositiveBigIntegerField(default=8 * 60, help_text="Minutes since the first midnight.")
    version = models.PositiveBigIntegerField(default=0, help_text="Rises with every command.")
    screen_token = models.CharField(max_length=32, blank=True, db_index=True, help_text="Of the big screen's link.")
    summons = models.JSONField(default=dict, help_text="The page to which every screen was last called.")
    stage = models.CharField(max_length=40, blank=True, help_text="What every screen shows, as `kind:key`.")
    shown = models.JSONField(default=list, blank=True, help_text="What lies over that on the stage, the top last.")
    starters_seen = models.CharField(max_length=16, blank=True, help_text="The edition of starters last offered.")

    memory: Memory = NO_MEMORY

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @cached_property
    def act(self) -> "ActWriter":
        """The writer of the command under way, which `commanding` sets. Outside one, nothing is recorded."""
        from campaigns.acts.writer import ActWriter

        return ActWriter(self, is_recording=False)

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_id]

    @property
    def day(self) -> int:
        return day_of(self.clock)

    @property
    def time_of_day(self) -> str:
        return time_of(self.clock)


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player", "Player"
    SPECTATOR = "spectator", "Spectator"


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        return self.filter(removed__isnull=True)


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    account = models.ForeignKey(Account, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=40)
    role = models.CharField(max_length=10, choices=Role)
    removed = models.DateTimeField(null=True, blank=True)

    objects = MemberQuerySet.as_manager()
    watched_by: "Member | None" = None
    session_key: str | None = None
    """Of the request that this member was looked up for."""

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "account", name="one_seat_an_account")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def onlooker(cls, campaign: Campaign) -> "Member":
        """Whoever is in front of the big screen. It is never saved."""
        return cls(pk=0, campaign=campaign, role=Role.SPECTATOR)

    def looking_as(self, other: "Member") -> "Member":
        """What a GM renders a page for, to see it as someone else does."""
        seen = copy(other)
        seen.campaign, seen.watched_by, seen.device = self.campaign, self, None
        return seen

    @cached_property
    def device(self) -> Device | None:
        """The one that a page is being rendered for. Without one, no whisper between players is read."""
        return Device.objects.filter(session=self.session_key).first() if self.session_key else None

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def can_play(self) -> bool:
        return self.role != Role.SPECTATOR and self.removed is None


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def live(self) -> "InvitationQuerySet":
        return self.filter(created__gt=timezone.now() - INVITATION_LIFETIME)


class Invitation(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    created = models.DateTimeField(auto_now_add=True)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_role_display()} invitation"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def expires(self) -> datetime:
        return self.created + INVITATION_LIFETIME


class SeatClaim(models.Model):
    """A new device asking for a passwordless seat. Its session holds the claim's id."""

    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="claims")
    member = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    code = models.CharField(max_length=4, help_text="Shown on both screens, so that the GM approves the right one.")
    approved = models.BooleanField(default=False)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Claim {self.code}"


class Receipt(models.Model):
    """Proof that a command has run, so that sending it again does nothing more."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="receipts")
    key = models.CharField(max_length=64)
    location = models.CharField(max_length=300, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("member", "key", name="one_run_a_command")]

    def __str__(self) -> str:
        return self.key
