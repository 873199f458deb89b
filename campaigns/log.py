"""Writing to the campaign's log, and reading it as one member."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from campaigns.live.fragments import Feed
from campaigns.models import Campaign, LogEntry, Member
from campaigns.prepared import prepared, prepared_values
from rules.common.documents import plain
from rules.engine.events import Event, Line

RECENT = 60
BREAK = timedelta(hours=6)
"""A silence this long ends a day of play, wherever midnight falls."""
_last = prepared(lambda id: LogEntry.objects.filter(campaign=id).only("created", "evening").order_by("-pk")[:1])


def _evening(campaign: Campaign) -> datetime:
    now = timezone.now()
    return next((last.evening for last in _last(campaign.pk) if now - last.created < BREAK), now)


def record(campaign: Campaign, events: Iterable[Event], topic: str = "", **details: Any) -> None:
    if events := list(events):
        details |= {"campaign": campaign, "topic": topic, "evening": _evening(campaign)}
        LogEntry.objects.bulk_create(
            LogEntry(for_gm=plain(event.for_gm), for_players=plain(event.for_players), **details) for event in events
        )


def note(campaign: Campaign, text: str, tone: str = "quiet", topic: str = "", secret: bool = False) -> None:
    line = Line(text, tone=tone)
    record(campaign, [Event(line, None if secret else line)], topic)


def for_audience(campaign: Campaign, gm: bool) -> QuerySet[LogEntry]:
    """All that the GMs, or all that everyone else, may read. Whispers aren't among it."""
    entries = campaign.log.filter(sender=None)
    return entries if gm else entries.filter(for_players__isnull=False)


def _whispered_to(member: Member) -> Q:
    own = Q(sender=member) | Q(recipient=member)
    return own | Q(sender__isnull=False, recipient=None) if member.is_gm else own


def readable(member: Member) -> QuerySet[LogEntry]:
    return for_audience(member.campaign, member.is_gm) | member.campaign.log.filter(_whispered_to(member))


def mentioning(entries: QuerySet[LogEntry], member: Member, words: str) -> QuerySet[LogEntry]:
    """Searches only the wording that this member reads."""
    if member.is_gm:
        return entries.filter(for_gm__text__icontains=words)
    return entries.filter(
        Q(for_players__text__icontains=words) | Q(sender__isnull=False, for_gm__text__icontains=words)
    )


def _stored_line(entry: LogEntry, gm: bool) -> Any:
    return entry.for_gm if gm or entry.sender_id else entry.for_players


def line_of(entry: LogEntry, gm: bool) -> Line:
    return msgspec.convert(_stored_line(entry, gm), Line)


def rendered(entry: LogEntry, gm: bool) -> SafeString:
    can_rewind = gm and entry.mark > 0
    return _render(entry.campaign_id, entry.key, msgspec.json.encode(_stored_line(entry, gm)), entry.undone, can_rewind)


@lru_cache(maxsize=4096)
def _render(campaign_id: int, key: str, line: bytes, undone: bool, can_rewind: bool) -> SafeString:
    context = {"campaign_id": campaign_id, "key": key, "undone": undone, "can_rewind": can_rewind}
    return render_to_string("campaigns/log_line.html", context | {"line": msgspec.json.decode(line, type=Line)})


class Said(NamedTuple):
    """An entry as one audience reads it."""

    pk: int
    line: Line
    html: SafeString


_SAID: dict[tuple[str, bool], Said] = {}
_MOST_REMEMBERED = 10_000
_NOTHING_YET = SafeString(
    '<ol class="log"><li class="line quiet">Nothing has happened yet. Rolls and fights are written here.</li></ol>'
)


def _standing(campaign_id: int, after: int, fight: str) -> QuerySet[LogEntry]:
    """A fight's log leaves out those of other fights."""
    entries = LogEntry.objects.filter(campaign=campaign_id, undone=False, pk__gt=after).order_by("-pk")
    return entries.filter(Q(topic=fight) | ~Q(topic__startswith="fight")) if fight else entries


def _keys(campaign_id: int, after: int, fight: str = "") -> Any:
    is_open = ExpressionWrapper(Q(for_players__isnull=False), BooleanField())
    rows = _standing(campaign_id, after, fight).annotate(is_open=is_open)
    return rows.values_list("key", "pk", "sender_id", "recipient_id", "is_open")[: RECENT * 4]


_keys_of_all = prepared_values(lambda id, after: _keys(id, after))
_keys_of_fight = prepared_values(_keys)
_between = prepared(lambda id, first, last: LogEntry.objects.filter(campaign=id, pk__gte=first, pk__lte=last))


class Tail:
    """The end of the log for each member. An entry that stands never changes, so only its key is read again."""

    def __init__(self, campaign: Campaign, after: int = 0, fight: str = "") -> None:
        self.campaign, self._about = campaign, (campaign.pk, after, fight)
        self._shared: dict[bool, list[Said]] = {}
        self._entries: dict[int, LogEntry] = {}
        self._rows = _keys_of_fight(*self._about) if fight else _keys_of_all(campaign.pk, after)
        self._is_cut = len(self._rows) == RECENT * 4

    def _said(self, keys: list[tuple[str, int]], gm: bool) -> list[Said]:
        found = [_SAID.get((key, gm)) for key, _ in keys]
        missing = [pk for (_, pk), said in zip(keys, found, strict=True) if said is None]
        if unread := [pk for pk in missing if pk not in self._entries]:
            is_a_run = max(unread) - min(unread) < RECENT * 4
            entries = (
                _between(self.campaign.pk, min(unread), max(unread))
                if is_a_run
                else self.campaign.log.filter(pk__in=unread)
            )
            self._entries |= {entry.pk: entry for entry in entries}
        if len(_SAID) > _MOST_REMEMBERED:
            _SAID.clear()
        for entry in filter(None, map(self._entries.get, missing)):
            # It may have been undone since its key was read, and must be remembered as it stands.
            entry.undone = False
            _SAID[entry.key, gm] = said = Said(entry.pk, line_of(entry, gm), rendered(entry, gm))
            found.append(said)
        return sorted(filter(None, found), key=itemgetter(0))

    def shared(self, gm: bool) -> list[Said]:
        if gm not in self._shared:
            keys = [(key, pk) for key, pk, sender, _, is_open in self._rows if sender is None and (gm or is_open)][
                :RECENT
            ]
            if len(keys) < RECENT and self._is_cut:
                # Mostly secrets and whispers. A short list would betray that.
                readable = _standing(*self._about) & for_audience(self.campaign, gm)
                keys = list(readable.values_list("key", "pk")[:RECENT])
            self._shared[gm] = self._said(keys, gm)
        return self._shared[gm]

    def html_for(self, member: Member) -> SafeString:
        # Looking through a player's eyes doesn't open their whispers to other players.
        listeners = [member, member.watched_by or member]
        shared = self.shared(member.is_gm)
        if self._is_cut and (len(shared) < RECENT or shared[0].pk < self._rows[-1][1]):
            # The list reaches back beyond the rows at hand. A whisper that went missing would betray the secrets since.
            whispers = _standing(*self._about).filter(*map(_whispered_to, listeners))
            heard = list(whispers.values_list("key", "pk")[:RECENT])
        else:
            heard = [
                (key, pk)
                for key, pk, sender, recipient, _ in self._rows
                if sender and all(one.pk in (sender, recipient) or (one.is_gm and not recipient) for one in listeners)
            ]
        lines = sorted(shared + self._said(heard, member.is_gm), key=lambda said: said.pk)
        return Feed.of("log-lines", "log", [said.html for said in lines], RECENT) if lines else _NOTHING_YET
