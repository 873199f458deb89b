"""The last entries of a campaign's log, as its memory holds them."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.memory import rewrites_of, writes_to
from campaigns.models import Act, Campaign, LogEntry

KEY = "recent log"
KEPT = 240
_EARLIER = "recent log, perhaps without its newest entries"
_ANY_WRITE, _REWRITES = writes_to(LogEntry) | rewrites_of(Act), rewrites_of(LogEntry) | rewrites_of(Act)


class Recent(NamedTuple):
    entries: tuple[LogEntry, ...]
    """Oldest first, and without those that were taken back."""

    @property
    def is_whole(self) -> bool:
        return len(self.entries) < KEPT

    def followed_by(self, entries: Iterable[LogEntry]) -> "Recent":
        return Recent((*self.entries, *entries)[-KEPT:])


def of(campaign: Campaign) -> Recent:
    """After another process has added to the log, only what it added is read."""

    def read() -> Recent:
        earlier = campaign.memory.peek(_EARLIER) or Recent(())
        after = earlier.entries[-1].pk if earlier.entries else 0
        entries = LogEntry.objects.filter(campaign=campaign.pk, undone=False, pk__gt=after).order_by("-pk")
        entries = entries.select_related("act").defer("folded_for_gm", "folded_for_players")
        return earlier.followed_by(reversed(entries[:KEPT]))

    recent = campaign.memory.get(KEY, _ANY_WRITE, read)
    campaign.memory.put(_EARLIER, _REWRITES, recent)
    return recent
