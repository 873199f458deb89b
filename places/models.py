"""A place's row."""

from django.db import models

from campaigns.models import Campaign
from encounters.models import Encounter


class Place(models.Model):
    """An encounter that the party has been to."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="places")
    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="place")
    document = models.JSONField(help_text="Its `PlaceState`.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Place {self.pk}"
