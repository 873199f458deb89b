from typing import Any

from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Member
from characters.profile import Profile
from rules.common.documents import typed
from rules.common.scene import Status


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="characters")
    document = models.JSONField(help_text="`profile`, and the system's own `sheet`.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.campaign_id, self.pk])

    @property
    def name(self) -> str:
        return str(self.document["profile"]["name"])

    @property
    def piece(self) -> str:
        """Its id on a board."""
        return f"c{self.pk}"

    @property
    def profile(self) -> Profile:
        return typed(self.document["profile"], Profile)

    @property
    def sheet(self) -> Any:
        return self.campaign.system.sheet(self.document["sheet"])

    @property
    def status(self) -> Status:
        return self.campaign.system.status(self.sheet, tuple(self.campaign.switches))

    @property
    def is_dead(self) -> bool:
        return self.campaign.system.is_dead(self.sheet)

    @property
    def runner_id(self) -> int | None:
        """The member who answers for it. None means the GM."""
        return self.player_id
