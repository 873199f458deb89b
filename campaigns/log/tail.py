"""The last lines of the log, as every live screen shows them."""

from collections.abc import Iterable
from operator import attrgetter

from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString

from campaigns.live.fragments import joined
from campaigns.log import for_audience, recent, rendered, take_back_url, whispered_to
from campaigns.models import Campaign, LogEntry, Member

RECENT = 60
_NOTHING_YET = SafeString(
    '<ol class="log"><li class="line quiet">Nothing has happened yet. Rolls and fights are written here.</li></ol>'
)


def _hears(member: Member, whisper: LogEntry) -> bool:
    """`whispered_to`, for an entry that is at hand."""
    if member.pk not in (whisper.sender_id, whisper.recipient_id):
        return member.is_gm and not whisper.recipient_id
    return not whisper.between_players or (member.device is not None and whisper.pk > member.device.whispers_after)


def _markup(entry: LogEntry, gm: bool, take_back: str) -> SafeString:
    """Kept on the entry, since an entry that stands never changes, and each push shows sixty."""
    shown: dict[tuple[bool, str], SafeString] = entry.__dict__.setdefault("markup", {})
    if (view := (gm, take_back)) not in shown:
        shown[view] = rendered(entry, gm, take_back)
    return shown[view]


def _offered(entries: Iterable[LogEntry], member: Member) -> dict[int, str]:
    """By an entry's id, the address at which this member can take its act back."""
    return {entry.id: url for entry in entries if entry.act_id and (url := take_back_url(entry, member))}


def _listed(entries: list[LogEntry], gm: bool, offered: dict[int, str]) -> SafeString:
    lines = [_markup(entry, gm, offered.get(entry.id, "")) for entry in entries]
    return joined(['<ol id="log-lines" class="log">', *lines, "</ol>"]) if lines else _NOTHING_YET


class Tail:
    """The end of the log for each member. A fight's leaves out what came before it, and other fights."""

    def __init__(self, campaign: Campaign, after: int = 0, fight: str = "") -> None:
        self.campaign, self.after, self.fight = campaign, after, fight
        known = recent.of(campaign)
        entries = [
            entry
            for entry in known.entries
            if entry.id > after and (not fight or entry.topic == fight or not entry.topic.startswith("fight"))
        ]
        self._known_from = after if known.is_whole else max(after, known.entries[0].pk - 1)
        self._whispers = [entry for entry in entries if entry.sender_id]
        self._aloud = [entry for entry in entries if not entry.sender_id] if self._whispers else entries
        self._shared: dict[bool, list[LogEntry]] = {}
        self._of_acts: dict[bool, list[LogEntry]] = {}
        self._html: dict[tuple[int, ...], SafeString] = {}

    def _from_the_database(self, entries: QuerySet[LogEntry]) -> list[LogEntry]:
        standing = entries.filter(undone=False, pk__gt=self.after).select_related("act").order_by("-pk")
        if self.fight:
            standing = standing.filter(Q(topic=self.fight) | ~Q(topic__startswith="fight"))
        return list(standing[:RECENT])[::-1]

    def shared(self, gm: bool) -> list[LogEntry]:
        if gm not in self._shared:
            entries = (self._aloud if gm else [entry for entry in self._aloud if entry.for_players])[-RECENT:]
            if len(entries) < RECENT and self._known_from > self.after:
                # Mostly secrets and whispers. A short list would betray that.
                entries = self._from_the_database(for_audience(self.campaign, gm))
            self._shared[gm] = entries
        return self._shared[gm]

    def _heard_by(self, listeners: Iterable[Member], shared: list[LogEntry]) -> list[LogEntry]:
        if self._known_from > self.after and (len(shared) < RECENT or shared[0].pk <= self._known_from):
            # The list reaches back beyond what is at hand. A whisper that went missing would betray the secrets since.
            return self._from_the_database(self.campaign.log.filter(*map(whispered_to, listeners)))
        return [whisper for whisper in self._whispers if all(_hears(one, whisper) for one in listeners)]

    def html_for(self, member: Member) -> SafeString:
        gm = member.is_gm
        # Looking through a player's eyes doesn't open their whispers to other players.
        if heard := self._heard_by([member, member.watched_by or member], self.shared(gm)):
            entries = sorted(self.shared(gm) + heard, key=attrgetter("id"))[-RECENT:]
            return _listed(entries, gm, _offered(entries, member))
        if gm not in self._of_acts:
            self._of_acts[gm] = [entry for entry in self.shared(gm) if entry.act_id]
        offered = _offered(self._of_acts[gm], member)
        if (view := (gm, *offered)) not in self._html:
            self._html[view] = _listed(self.shared(gm), gm, offered)
        return self._html[view]
