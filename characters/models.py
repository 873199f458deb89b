"""Characters and catalogue entries."""

import secrets
from typing import Any

from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Member
from campaigns.models.folded import FoldedField
from campaigns.models.standing import Standing
from characters.profile import Profile
from rules.common.alone import whole_status
from rules.common.documents import typed
from rules.common.entries import Entry, Foe
from rules.common.scene import Status

USUAL_GRADE = Foe(id="any", name="Any").grade
"""Of a foe whose document names none."""


def new_piece() -> str:
    return f"c{secrets.token_hex(4)}"


class Character(models.Model):
    class Dice(models.TextChoices):
        AUTO = "auto", "Roll for me"
        TAP = "tap", "Tap to roll"
        TYPED = "typed", "Type my own dice"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    piece = models.CharField(max_length=20, default=new_piece, help_text="Its id on a board, on any server.")
    player = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="characters")
    lent_to = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="borrowed")
    kept_for = models.ForeignKey(
        Member,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="kept_characters",
        help_text="Its player, while they are a spectator.",
    )
    document = models.JSONField(help_text="`profile`, and the system's own `sheet`.")
    stage = models.CharField(max_length=30, blank=True, help_text="The section that a half-made character has reached.")
    is_away = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False)
    dice = models.CharField(max_length=10, choices=Dice, default=Dice.TAP)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "piece", name="one_character_a_piece")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.stage:
            return reverse("make-character", args=[self.campaign_id, self.pk, self.stage])
        return reverse("character", args=[self.campaign_id, self.pk])

    @property
    def name(self) -> str:
        return str(self.document["profile"]["name"])

    @property
    def profile(self) -> Profile:
        return typed(self.document["profile"], Profile)

    @property
    def portrait_url(self) -> str:
        key = self.document["profile"].get("portrait")
        return reverse("picture", args=[self.campaign_id, key]) if key else ""

    @property
    def sheet(self) -> Any:
        return self.campaign.system.sheet(self.document["sheet"])

    @property
    def status(self) -> Status:
        return whole_status(self.campaign.system, self.sheet, tuple(self.campaign.switches), self.campaign.clock)

    @property
    def is_dead(self) -> bool:
        return self.campaign.system.is_dead(self.sheet)

    @property
    def standing(self) -> str:
        return "half-made" if self.stage else "retired" if self.is_retired else "active"

    @property
    def keeper_id(self) -> int | None:
        """The member who answers for it unless it is marked away."""
        return self.lent_to_id or self.player_id

    @property
    def controller_id(self) -> int | None:
        """The member who answers for it. None means the GM."""
        return None if self.is_away else self.keeper_id

    @property
    def is_unclaimed(self) -> bool:
        return self.player_id is None and self.kept_for_id is None

    def is_owned_by(self, member: Member) -> bool:
        return member.is_gm or member.pk == self.player_id

    def is_editable_by(self, member: Member) -> bool:
        return self.is_owned_by(member) or member.pk == self.lent_to_id

    def is_readable_by(self, member: Member) -> bool:
        return self.is_editable_by(member) or (not self.stage and self.campaign.open_sheets)


class CatalogueEntry(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="catalogue")
    kind = models.CharField(max_length=30)
    slug = models.CharField(max_length=80)
    name = models.CharField(max_length=60)
    document = models.JSONField()
    is_starter = models.BooleanField(default=False, help_text="Shipped with Steel Age, and not edited since.")
    folded_text = FoldedField("searched_text")
    is_deleted = models.BooleanField(default=False)

    objects = models.Manager["CatalogueEntry"]()
    standing = Standing["CatalogueEntry"]()

    class Meta:
        default_manager_name = "standing"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "slug", name="one_entry_a_slug")]
        verbose_name_plural = "catalogue entries"

    def __str__(self) -> str:
        return self.name

    @property
    def searched_text(self) -> str:
        """The text that a search matches for a foe. Other kinds add a summary, which the rules work out."""
        if self.kind != Foe.kind:
            return ""
        return f"{self.name} {self.document.get('text', '')} {self.document.get('grade', USUAL_GRADE)}"

    @property
    def entry(self) -> Entry:
        return typed(self.document, self.campaign.system.entry_type(self.kind))
