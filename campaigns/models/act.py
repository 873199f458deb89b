"""Acts: whatever has changed the game, and what each one changed."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaign import Campaign, Member
from campaigns.models.keys import new_key


class ActQuerySet(models.QuerySet["Act"]):
    def standing(self) -> "ActQuerySet":
        return self.filter(is_taken_back=False)

    def listed_for(self, member: Member) -> "ActQuerySet":
        """Only GMs read what was taken back, which may be a secret again."""
        acts = self.filter(is_final=False, is_minor=False)
        return acts if member.is_gm else acts.filter(Q(is_secret=False) | Q(by=member.pk), is_taken_back=False)


class Act(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="acts")
    key = models.CharField(
        max_length=12, default=new_key, help_text="For pages, where a gap in the ids would betray a secret."
    )
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    person = models.CharField(max_length=60, blank=True)
    created = models.DateTimeField(default=timezone.now)
    day = models.PositiveIntegerField()
    title = models.CharField(max_length=200, blank=True)
    is_secret = models.BooleanField(default=False, help_text="Only the GMs and whoever did it read its title.")
    is_dated = models.BooleanField(default=True, help_text="It happened on its day, and goes if that day does.")
    needs_gm = models.BooleanField(default=False, help_text="Dice were rolled, or someone else had a part in it.")
    is_final = models.BooleanField(default=False, help_text="Only part of it is known, so it can't be taken back.")
    is_taken_back = models.BooleanField(default=False)
    is_minor = models.BooleanField(default=False, help_text="Such as a step on a map. No list of acts shows it.")

    objects = ActQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("campaign", "key", name="one_act_a_key")]

    def __str__(self) -> str:
        return self.title

    @property
    def take_back_url(self) -> str:
        return reverse("take-back", args=[self.campaign_id, self.key])

    def title_for(self, member: Member) -> str:
        if self.is_secret and not (member.is_gm or member.pk == self.by_id):
            return f"A change by {self.person or 'the table'}"
        return self.title

    def is_offered_to(self, member: Member) -> bool:
        """Whether this member is shown its Take back button."""
        if self.is_taken_back or self.is_final:
            return False
        return member.is_gm or (member.can_play and member.pk == self.by_id and not self.needs_gm)


class Change(models.Model):
    """One write to one record. Ids give the order of writes, since an act that waits is added to later."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="changes", db_index=False)
    act = models.ForeignKey(Act, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=20, help_text="The name of a `RecordKind`.")
    record = models.CharField(max_length=80, help_text="Its key, which is the same on any server.")
    values = models.JSONField(help_text="Before and after, by path. The empty path is the whole record.")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "kind", "record", "id"], name="changes_of_a_record")]

    def __str__(self) -> str:
        return f"{self.kind} {self.record}"


class LineQuerySet(models.QuerySet[Any]):
    """Of lines that show an act, such as the ledger's. Those from before there were acts have none."""

    def standing(self) -> "LineQuerySet":
        return self.exclude(act__is_taken_back=True)
