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


def _markup(entry: LogEntry, member: Member) -> SafeString:
    """Kept on the entry, since an entry that stands never changes, and each push shows sixty."""
    shown: dict[tuple[bool, bool], SafeString] = entry.__dict__.setdefault("markup", {})
    if (view := (member.is_gm, _is_offered(entry, member))) not in shown:
        shown[view] = rendered(entry, member.is_gm, take_back_url(entry, member))
    return shown[view]


def _is_offered(entry: LogEntry, member: Member) -> bool:
    return entry.act_id is not None and entry.act is not None and entry.act.is_offered_to(member)


def _listed(entries: list[LogEntry], member: Member) -> SafeString:
    lines = [_markup(entry, member) for entry in entries]
    return joined(['<ol id="log-lines" class="log">', *lines, "</ol>"]) if lines else _NOTHING_YET


class Tail:
    """The end of the log for each member. A fight's leaves out what came before it, and other fights."""

    def __init__(self, campaign: Campaign, after: int = 0, fight: str = "") -> None:
        self.campaign, self.after, self.fight = campaign, after, fight
        known = recent.of(campaign)
        self._entries = [
            entry
            for entry in known.entries
            if entry.id > after and (not fight or entry.topic == fight or not entry.topic.startswith("fight"))
        ]
        self._known_from = after if known.is_whole else max(after, known.entries[0].pk - 1)
        self._whispers = [entry for entry in self._entries if entry.sender_id]
        self._shared: dict[bool, list[LogEntry]] = {}
        self._html: dict[bool, SafeString] = {}

    def _from_the_database(self, entries: QuerySet[LogEntry]) -> list[LogEntry]:
        standing = entries.filter(undone=False, pk__gt=self.after).select_related("act").order_by("-pk")
        if self.fight:
            standing = standing.filter(Q(topic=self.fight) | ~Q(topic__startswith="fight"))
        return list(standing[:RECENT])[::-1]

    def shared(self, gm: bool) -> list[LogEntry]:
        if gm not in self._shared:
            entries = [entry for entry in self._entries if not entry.sender_id and (gm or entry.for_players)][-RECENT:]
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
            return _listed(sorted(self.shared(gm) + heard, key=attrgetter("id"))[-RECENT:], member)
        if not gm and any(_is_offered(entry, member) for entry in self.shared(gm) if entry.act_id):
            return _listed(self.shared(gm), member)
        if gm not in self._html:
            self._html[gm] = _listed(self.shared(gm), member)
        return self._html[gm]
