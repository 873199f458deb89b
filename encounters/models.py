"""Encounters, and their earlier plans for undo."""

from django.db import models
from django.urls import reverse

from campaigns.models import Campaign
from encounters.plans import Plan
from rules.common.documents import typed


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
