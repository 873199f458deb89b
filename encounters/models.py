"""Encounters, and their earlier plans for undo."""

from typing import Self

import msgspec
from django.db import models
from django.db.models.functions import Cast
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.models.keys import new_key
from campaigns.models.standing import Standing
from encounters.plans import Plan
from play.maps.stored import read_map
from rules.common.documents import typed


class EncounterQuerySet(models.QuerySet["Encounter"]):
    def with_plans(self) -> Self:
        """With each plan as JSON text, which for a large map is read many times as quickly."""
        return self.defer("stored_plan").annotate(plan_json=Cast("stored_plan", models.TextField()))


StandingEncounters = Standing.from_queryset(EncounterQuerySet)


class Encounter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    key = models.CharField(max_length=12, default=new_key, help_text="Names it on any server, for exits and acts.")
    name = models.CharField(max_length=80)
    stored_plan = models.JSONField()
    is_deleted = models.BooleanField(default=False)
    plan_json = ""
    """See `with_plans`."""

    objects = EncounterQuerySet.as_manager()
    standing = StandingEncounters()

    class Meta:
        default_manager_name = "standing"
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint("campaign", "key", name="one_encounter_a_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("builder", args=[self.campaign_id, self.pk])

    @property
    def plan(self) -> Plan:
        if not self.plan_json:
            return typed(self.stored_plan, Plan)
        parts = msgspec.json.decode(self.plan_json, type=dict[str, msgspec.Raw])
        map = read_map(bytes(parts.pop("map")))
        return typed({name: msgspec.json.decode(part) for name, part in parts.items()} | {"map": map}, Plan)


class Draft(models.Model):
    """A plan to undo to or, if it is ahead, to redo to."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="drafts")
    stored_plan = models.JSONField()
    is_ahead = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Draft {self.pk}"
