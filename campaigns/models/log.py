"""The entries of a campaign's log."""

from django.db import models

from campaigns.models.act import Act
from campaigns.models.campaign import Campaign, Member
from campaigns.models.folded import FoldedField
from campaigns.models.keys import new_key


class LogEntry(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log")
    key = models.CharField(
        max_length=12, default=new_key, help_text="For pages, where a gap in the ids would betray a secret."
    )
    created = models.DateTimeField(auto_now_add=True)
    evening = models.DateTimeField(help_text="When its day of play began.")
    topic = models.CharField(max_length=30, blank=True, help_text="Such as fight:3, procedure:9 or chat.")
    mark = models.PositiveBigIntegerField(default=0, help_text="Within the topic, the command that wrote it.")
    act = models.ForeignKey(Act, models.SET_NULL, null=True, related_name="log")
    undone = models.BooleanField(default=False)
    for_gm = models.JSONField()
    for_players = models.JSONField(null=True)
    sender = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+", help_text="Of a whisper.")
    recipient = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+", help_text="Empty for the GMs.")
    between_players = models.BooleanField(default=False, help_text="A whisper that had no GM at either end.")
    folded_for_gm = FoldedField("gm_text")
    folded_for_players = FoldedField("player_text")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "topic", "id"]), models.Index(fields=["campaign", "evening"])]
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return self.gm_text

    @property
    def gm_text(self) -> str:
        return str(self.for_gm["text"])

    @property
    def player_text(self) -> str:
        """The text that players read. A whisper has one wording, for both of its ends."""
        line = self.for_gm if self.sender_id else self.for_players
        return str(line["text"]) if line else ""
