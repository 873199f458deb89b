"""Recaps, the turning points of their fights, and when each member was last here."""

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Change, Member, Page
from play.models import Fight


class RecapQuerySet(models.QuerySet["Recap"]):
    def kept(self) -> "RecapQuerySet":
        return self.filter(page__is_deleted=False)

    def shared_with(self, member: Member) -> "RecapQuerySet":
        return self.kept().filter(page__in=Page.objects.readable_by(member), shared__isnull=False)


class Recap(models.Model):
    """A journal page that tells of all that changed since the recap before it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="recaps")
    page = models.OneToOneField(Page, models.CASCADE, related_name="recap")
    last_change = models.ForeignKey(Change, models.CASCADE, related_name="+", help_text="The last that it covers.")
    drafted = models.DateTimeField(default=timezone.now)
    shared = models.DateTimeField(null=True, help_text="When its page was first shared with everyone.")

    objects = RecapQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Recap {self.pk}"


class TurningPoint(models.Model):
    """What the forecast has to say of one fight in a recap."""

    recap = models.ForeignKey(Recap, models.CASCADE, related_name="turning_points")
    fight = models.ForeignKey(Fight, models.SET_NULL, null=True, related_name="+")
    number = models.PositiveSmallIntegerField()
    is_done = models.BooleanField(default=False)
    text = models.TextField(max_length=5000, blank=True, help_text="Markdown. Empty if the fight had none.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Turning point {self.number}"

    @property
    def placeholder(self) -> str:
        """Holds its place in the page. It is a comment, so players never see it."""
        return f"%% Turning point {self.number} will appear here, if the fight had one. %%"


class Attendance(models.Model):
    """When a member last had a page open, and what they missed before their latest return."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="attendance")
    seen = models.DateTimeField(default=timezone.now)
    seen_change = models.PositiveBigIntegerField(default=0, help_text="The server's last change at that time.")
    returned = models.DateTimeField(null=True, help_text="Empty unless they have something to catch up on.")
    missed_after = models.PositiveBigIntegerField(default=0)
    missed_until = models.PositiveBigIntegerField(default=0)
    read = models.ManyToManyField(Recap, related_name="+")

    def __str__(self) -> str:
        return f"Attendance {self.pk}"
