"""The holdings' rows: records, the days that have passed, the chronicle, the ledger and defences."""

from django.db import models

from campaigns.models import Act, Campaign
from campaigns.models.act import LineQuerySet
from encounters.models import Encounter
from play.models import Procedure
from rules.common.documents import typed
from rules.common.holdings.records import KINDS, Record


class StoredRecord(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="records")
    kind = models.CharField(max_length=20)
    slug = models.CharField(max_length=80)
    document = models.JSONField()
    gm_note = models.TextField(max_length=5000, blank=True)
    ground = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="+", help_text="A holding's map.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "slug", name="one_record_a_slug")]

    def __str__(self) -> str:
        return str(self.document["name"])

    @property
    def record(self) -> Record:
        return typed(self.document, KINDS[self.kind])


class Passage(models.Model):
    """A run of days that the holdings have been advanced through, with what it changed, for undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages")
    first_day = models.PositiveIntegerField()
    last_day = models.PositiveIntegerField()
    changes = models.JSONField(help_text="Each changed record before and after, by id.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Days {self.first_day} to {self.last_day}"


class ChronicleLine(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chronicle")
    day = models.PositiveIntegerField()
    text = models.TextField()
    cause = models.CharField(max_length=200, blank=True)
    about = models.CharField(max_length=80, blank=True, help_text="A record's id.")
    is_secret = models.BooleanField(default=False)
    passage = models.ForeignKey(Passage, models.CASCADE, null=True, related_name="chronicle")
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="chronicle")

    objects = LineQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class LedgerEntry(models.Model):
    """Coins or items going from one account to another: "party", "world", or a character's piece. Never changed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    day = models.PositiveIntegerField()
    person = models.CharField(max_length=60)
    reason = models.CharField(max_length=200)
    source = models.CharField(max_length=30)
    destination = models.CharField(max_length=30)
    coins = models.PositiveBigIntegerField(default=0)
    item = models.CharField(max_length=100, blank=True)
    quantity = models.PositiveIntegerField(default=0)
    balance = models.PositiveBigIntegerField(default=0, help_text="The party's purse afterwards.")
    reverses = models.OneToOneField("self", models.DO_NOTHING, null=True, related_name="reversal")
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, related_name="entries")
    procedure = models.ForeignKey(Procedure, models.SET_NULL, null=True, related_name="entries")
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="ledger")

    objects = LineQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "ledger entries"

    def __str__(self) -> str:
        return self.reason


class Defence(models.Model):
    """An attack on a holding, from "Defend it" until the GM has confirmed what it cost."""

    holding = models.ForeignKey(StoredRecord, models.CASCADE, related_name="defences")
    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="+")
    garrison = models.JSONField(help_text="Each entrant's asset.")

    def __str__(self) -> str:
        return f"Defence of {self.holding}"
