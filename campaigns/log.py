"""Writing to the campaign's log, and reading it as one audience."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign, LogEntry
from rules.common.documents import plain
from rules.engine.events import Event, Line

RECENT = 60


def record(campaign: Campaign, events: Iterable[Event], topic: str = "") -> None:
    LogEntry.objects.bulk_create(
        LogEntry(campaign=campaign, topic=topic, for_gm=plain(event.for_gm), for_players=plain(event.for_players))
        for event in events
    )


def note(campaign: Campaign, text: str, tone: str = "quiet", topic: str = "") -> None:
    line = Line(text, tone=tone)
    record(campaign, [Event(line, line)], topic)


def readable(campaign: Campaign, gm: bool) -> QuerySet[LogEntry]:
    return campaign.log.all() if gm else campaign.log.filter(for_players__isnull=False)


def line_of(entry: LogEntry, gm: bool) -> Line:
    return msgspec.convert(entry.for_gm if gm else entry.for_players, Line)


def recent(entries: QuerySet[LogEntry]) -> list[LogEntry]:
    return list(entries.order_by("-pk")[:RECENT])[::-1]


def rendered(entries: Iterable[LogEntry], gm: bool) -> list[SafeString]:
    return [
        _render(entry.campaign_id, entry.key, msgspec.json.encode(entry.for_gm if gm else entry.for_players))
        for entry in entries
    ]


@lru_cache(maxsize=4096)
def _render(campaign_id: int, key: str, line: bytes) -> SafeString:
    context = {"campaign_id": campaign_id, "key": key, "line": msgspec.json.decode(line, type=Line)}
    return render_to_string("campaigns/log_line.html", context)
