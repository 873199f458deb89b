"""Writing to the campaign's log, and reading it as one member."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from campaigns.live.fragments import Feed
from campaigns.models import Campaign, LogEntry, Member
from rules.common.documents import plain
from rules.engine.events import Event, Line

RECENT = 60
BREAK = timedelta(hours=6)
"""A silence this long ends a day of play, wherever midnight falls."""


def _evening(campaign: Campaign) -> datetime:
    last, now = campaign.log.values_list("created", "evening").last(), timezone.now()
    return last[1] if last and now - last[0] < BREAK else now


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
_MOST_REMEMBERED = 20_000
_NOTHING_YET = SafeString(
    '<ol class="log"><li class="line quiet">Nothing has happened yet. Rolls and fights are written here.</li></ol>'
)


class Tail:
    """The end of the log for each member. An entry that stands never changes, so only its key is read again."""

    def __init__(self, campaign: Campaign, about: Q | None = None) -> None:
        self.campaign = campaign
        self._standing = campaign.log.filter(about or Q(), undone=False).order_by("-pk")
        self._shared: dict[bool, list[Said]] = {}
        is_open = ExpressionWrapper(Q(for_players__isnull=False), BooleanField())
        self._rows = list(self._standing.values_list("key", "sender_id", "recipient_id", is_open)[: RECENT * 4])

    def _said(self, keys: list[str], gm: bool) -> list[Said]:
        found = {key: _SAID.get((key, gm)) for key in keys}
        if missing := [key for key, said in found.items() if said is None]:
            if len(_SAID) > _MOST_REMEMBERED:
                _SAID.clear()
            for entry in self._standing.filter(key__in=missing)[: len(missing)]:
                found[entry.key] = _SAID[entry.key, gm] = Said(entry.pk, line_of(entry, gm), rendered(entry, gm))
        return [said for said in reversed(found.values()) if said]

    def shared(self, gm: bool) -> list[Said]:
        if gm not in self._shared:
            keys = [key for key, sender, _, is_open in self._rows if sender is None and (gm or is_open)][:RECENT]
            if len(keys) < RECENT and len(self._rows) == RECENT * 4:
                # Mostly secrets and whispers. A short list would betray that.
                readable = self._standing & for_audience(self.campaign, gm)
                keys = list(readable.values_list("key", flat=True)[:RECENT])
            self._shared[gm] = self._said(keys, gm)
        return self._shared[gm]

    def html_for(self, member: Member) -> SafeString:
        # Looking through a player's eyes doesn't open their whispers to other players.
        listeners = [member, member.watched_by or member]
        heard = [
            key
            for key, sender, recipient, _ in self._rows
            if sender and all(one.pk in (sender, recipient) or (one.is_gm and not recipient) for one in listeners)
        ]
        lines = sorted(self.shared(member.is_gm) + self._said(heard, member.is_gm), key=lambda said: said.pk)
        return Feed.of("log-lines", "log", [said.html for said in lines[-RECENT:]]) if lines else _NOTHING_YET
