"""Roll tables."""

from django.db import models
from django.urls import reverse

from campaigns.models.campaign import Campaign, Member
from campaigns.models.keys import new_key
from rules.common.documents import typed
from rules.common.roll_tables.table import DiceTable


class RollTableQuerySet(models.QuerySet["RollTable"]):
    def readable_by(self, member: Member) -> "RollTableQuerySet":
        tables = self.filter(campaign=member.campaign_id)
        return tables if member.is_gm else tables.filter(is_shared=True, is_deleted=False)


class RollTable(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="roll_tables")
    key = models.CharField(max_length=12, default=new_key, editable=False, help_text="Names it on any server.")
    name = models.CharField(max_length=80)
    paste = models.TextField(help_text="As the GM gave it, like `dice` and `is_list`, for editing.")
    dice = models.CharField(max_length=100, blank=True)
    is_list = models.BooleanField(default=False)
    document = models.JSONField(help_text="How it was read. A better reader mustn't change a table that is in use.")
    is_shared = models.BooleanField(default=False)
    is_deleted = models.BooleanField(default=False)

    objects = RollTableQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("roll-table", args=[self.campaign_id, self.pk])

    @property
    def table(self) -> DiceTable:
        return typed(self.document, DiceTable)
