"""Questions to the GM, and a campaign's connection to its group's chat."""

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.models.keys import new_key

MAX_LENGTH = 2000


class Question(models.Model):
    """Only its asker and the GMs read it. Like a whisper it changes nothing in the game, so it is no act."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="questions")
    key = models.CharField(max_length=12, default=new_key, help_text="An id would tell of other players' questions.")
    asker = models.ForeignKey(Member, models.CASCADE, related_name="+")
    text = models.TextField(max_length=MAX_LENGTH)
    asked = models.DateTimeField(default=timezone.now)
    answer = models.TextField(max_length=MAX_LENGTH, blank=True)
    answered = models.DateTimeField(null=True, blank=True)
    is_closed = models.BooleanField(default=False, help_text="Its asker has read the answer.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Connection(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="connection")
    address = models.TextField(help_text="A secret: whoever has it can post to the group.")
    service = models.CharField(max_length=40)
    tried = models.DateTimeField(null=True, blank=True)
    failed = models.DateTimeField(null=True, blank=True)
    failure = models.CharField(max_length=200, blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="Since a message was last delivered.")

    def __str__(self) -> str:
        return self.service


class UnsentMessage(models.Model):
    """An announcement that is waiting to be sent, or sent again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Reminder(models.Model):
    """The last message of one kind that was sent about a member."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10)
    keys = models.JSONField(default=list, help_text="Of all that was waiting then.")
    sent = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("member", "kind", name="one_reminder_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.member}"
