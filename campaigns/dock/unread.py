"""What others have lately said to a member. Their browser remembers how far they have read."""

from datetime import timedelta
from functools import cached_property
from itertools import islice

from django.db.models import Q
from django.utils import timezone

from campaigns import log
from campaigns.live.screens import EVERY, VIEWER, Panel, Regions, on_screens
from campaigns.memory import rewrites_of, writes_to
from campaigns.models import LogEntry, Member

MOST = 10
"""The bar counts up to "9+"."""
_SEARCHED = 200
_LIFETIME = timedelta(days=28)
"""A browser keeps its mark for a little longer than this."""
_INPUTS = log.CHAT_WRITTEN | rewrites_of(LogEntry, "undone") | VIEWER


def _is_anothers_talk(entry: LogEntry, member: Member) -> bool:
    """A roll on a table has no speech."""
    speech = log.line_of(entry, member.is_gm).speech
    return speech is not None and speech.kind != "roll" and (speech.by or speech.name) != member.name


def _time(entry: LogEntry) -> int:
    """In milliseconds. Unlike an id, it says nothing of the secrets between two lines."""
    return int(entry.created.timestamp() * 1000)


@on_screens(EVERY)
class UnreadPanel(Panel):
    inputs = writes_to(LogEntry)

    def private(self, member: Member) -> Regions:
        if member.watched_by:
            return {}
        # Dice leave it as it was, so a move in a fight makes no query for it.
        key = "unread", member.pk, member.device and member.device.pk
        return self.campaign.memory.get(key, _INPUTS, lambda: self._regions(member))

    def _latest(self, entries: Q) -> list[LogEntry]:
        lately = self.campaign.log.filter(entries, topic="chat", undone=False, created__gt=timezone.now() - _LIFETIME)
        return list(lately.defer("folded_for_gm", "folded_for_players").order_by("-pk")[:_SEARCHED])

    def _regions(self, member: Member) -> Regions:
        aloud = self.campaign.memory.get(
            "said aloud", _INPUTS, lambda: self._latest(Q(sender=None, for_players__isnull=False))
        )
        talk = [*islice((_time(one) for one in aloud if _is_anothers_talk(one, member)), MOST)]
        whispers = [
            {"key": one.key, "time": _time(one), "text": one.gm_text, "sender": self._names.get(one.sender_id)}
            for one in self._latest(log.whispered_to(member) & ~Q(sender=member))[:MOST]
        ]
        return {"unread": self.recall("campaigns/dock/unread.jinja", talk=talk[::-1], whispers=whispers[::-1])}

    @cached_property
    def _names(self) -> dict[int | None, str]:
        return dict(self.campaign.members.current().values_list("pk", "name"))
