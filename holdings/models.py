"""The holdings' rows: records, the chronicle, the ledger and defences."""

from django.db import models

from campaigns.models import Act, Campaign
from campaigns.models.act import LineQuerySet
from encounters.models import Encounter
from rules.common.documents import typed
from rules.common.holdings.records import KINDS, Record


class StandingRecords(models.Manager["StoredRecord"]):
    def get_queryset(self) -> models.QuerySet["StoredRecord"]:
        return super().get_queryset().filter(is_struck_out=False)


class StoredRecord(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="records")
    kind = models.CharField(max_length=20)
    slug = models.CharField(max_length=80)
    document = models.JSONField()
    gm_note = models.TextField(max_length=5000, blank=True)
    ground = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="+", help_text="A holding's map.")
    is_struck_out = models.BooleanField(default=False, help_text="Kept with its note and map, in case it comes back.")

    objects = models.Manager["StoredRecord"]()
    standing = StandingRecords()

    class Meta:
        default_manager_name = "standing"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "slug", name="one_record_a_slug")]

    def __str__(self) -> str:
        return str(self.document["name"])

    @property
    def standing_ground(self) -> Encounter | None:
        return self.ground if self.ground and not self.ground.is_deleted else None

    @property
    def record(self) -> Record:
        return typed(self.document, KINDS[self.kind])


class ChronicleLine(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chronicle")
    day = models.PositiveIntegerField()
    text = models.TextField()
    cause = models.CharField(max_length=200, blank=True)
    about = models.CharField(max_length=80, blank=True, help_text="A record's id.")
    is_secret = models.BooleanField(default=False)
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="chronicle")

    objects = LineQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class LedgerEntry(models.Model):
    """Coins or items going from one account to another: "party", "world", or a character's piece."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    day = models.PositiveIntegerField()
    person = models.CharField(max_length=60)
    reason = models.CharField(max_length=200)
    source = models.CharField(max_length=30)
    destination = models.CharField(max_length=30)
    coins = models.PositiveBigIntegerField(default=0)
    item = models.CharField(max_length=100, blank=True)
    quantity = models.PositiveIntegerField(default=0)
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="ledger")

    objects = LineQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "ledger entries"

    def __str__(self) -> str:
        return self.reason

    @property
    def is_taken_back(self) -> bool:
        return bool(self.act and self.act.is_taken_back)


class DefenceQuerySet(models.QuerySet["Defence"]):
    def unconfirmed(self, campaign: Campaign) -> "DefenceQuerySet":
        defences = self.filter(holding__campaign=campaign, holding__is_struck_out=False, encounter__is_deleted=False)
        return defences.exclude(outcome__is_taken_back=False)

    def to_count(self, campaign: Campaign) -> "DefenceQuerySet":
        """Those that have been fought, and whose cost isn't yet confirmed."""
        fought = self.unconfirmed(campaign).filter(encounter__fights__is_open=False)
        return self.filter(pk__in=fought.exclude(encounter__fights__is_open=True)).select_related("encounter")


class Defence(models.Model):
    """An attack on a holding, from "Defend it" until the GM has confirmed what it cost."""

    holding = models.ForeignKey(StoredRecord, models.CASCADE, related_name="defences")
    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="+")
    garrison = models.JSONField(help_text="Each entrant's asset.")
    outcome = models.ForeignKey(Act, models.SET_NULL, null=True, related_name="+", help_text="That confirmed it.")

    objects = DefenceQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Defence of {self.holding}"
