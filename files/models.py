"""The mark on a campaign whose archive is still being imported."""

from django.db import models

from campaigns.models import Campaign


class UnfinishedImport(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    touched = models.DateTimeField(help_text="When it last stored anything.")

    def __str__(self) -> str:
        return f"Import of {self.campaign}"
