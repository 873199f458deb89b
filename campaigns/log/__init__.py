"""Writing to the campaign's log, and reading it as one member."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

import msgspec
from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from campaigns.models import Campaign, LogEntry, Member
from campaigns.prepared import prepared
from rules.common.documents import plain
from rules.common.folding import fold
from rules.engine.events import Event, Line

BREAK = timedelta(hours=6)
"""A silence this long ends a day of play, wherever midnight falls."""
_last = prepared(lambda id: LogEntry.objects.filter(campaign=id).only("created", "evening").order_by("-pk")[:1])


def _evening(campaign: Campaign) -> datetime:
    now = timezone.now()
    return next((last.evening for last in _last(campaign.pk) if now - last.created < BREAK), now)


def record(campaign: Campaign, events: Iterable[Event], topic: str = "", **details: Any) -> None:
    if events := list(events):
        if recipient := details.get("recipient"):
            details["between_players"] = not (details["sender"].is_gm or recipient.is_gm)
        details |= {"campaign": campaign, "topic": topic, "evening": _evening(campaign)}
        LogEntry.objects.bulk_create(
            LogEntry(for_gm=plain(event.for_gm), for_players=plain(event.for_players), **details) for event in events
        )


def note(campaign: Campaign, text: str, tone: str = "quiet", topic: str = "", secret: bool = False) -> None:
    line = Line(text, tone=tone)
    record(campaign, [Event(line, None if secret else line)], topic)


def _told_to(gm: bool) -> Q:
    """Only GMs read what was taken back, which may be a secret again."""
    return Q(sender=None) if gm else Q(sender=None, for_players__isnull=False, undone=False)


def for_audience(campaign: Campaign, gm: bool) -> QuerySet[LogEntry]:
    """All that the GMs, or all that everyone else, may read. Whispers aren't among it."""
    return campaign.log.filter(_told_to(gm))


def whispered_to(member: Member) -> Q:
    own, is_open = Q(sender=member) | Q(recipient=member), Q(between_players=False)
    own &= is_open | Q(pk__gt=member.device.whispers_after) if member.device else is_open
    return own | Q(sender__isnull=False, recipient=None) if member.is_gm else own


def readable(member: Member) -> QuerySet[LogEntry]:
    # With the campaign outside the OR, the database walks its log in order and stops at a page's end.
    return member.campaign.log.filter(_told_to(member.is_gm) | whispered_to(member))


def evenings_of(member: Member) -> list[datetime]:
    """The days of play that have anything for this member to read, latest first."""
    entries = member.campaign.log
    one_of_each = entries.order_by().values("evening").annotate(first=Min("pk")).values("first")
    has_any = Exists(readable(member).filter(evening=OuterRef("evening")))
    days = LogEntry.objects.filter(has_any, pk__in=one_of_each)
    return list(days.order_by("-evening").values_list("evening", flat=True))


def mentioning(entries: QuerySet[LogEntry], member: Member, words: str) -> QuerySet[LogEntry]:
    """Those with every one of the words, in the wording that this member reads."""
    column = "folded_for_gm" if member.is_gm else "folded_for_players"
    # The longest first, since they rule out the most lines.
    for word in sorted(set(fold(words).split()), key=len, reverse=True):
        entries = entries.filter(**{f"{column}__contains": word})
    return entries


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
