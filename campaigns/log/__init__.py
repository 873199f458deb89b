"""Writing to the campaign's log, and reading it as one member."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString

from campaigns import bulk
from campaigns.live import fragments
from campaigns.log import recent
from campaigns.memory import rewrites_of
from campaigns.models import Campaign, LogEntry, Member
from rules.common.documents import plain
from rules.common.folding import fold
from rules.engine.events import Event, Line

BREAK = timedelta(hours=6)
"""A silence this long ends a day of play, wherever midnight falls."""
_REWRITES = rewrites_of(LogEntry)
CHAT_WRITTEN = frozenset({"chat"})
"""The input of a value that follows chat, and not the dice."""
_LATELY = "a late log entry"


def _evening(campaign: Campaign) -> datetime:
    """Any entry since the last break tells it, so it doesn't matter if another process has written newer ones."""
    now, last = timezone.now(), campaign.memory.peek(_LATELY)
    if not last or now - last.created >= BREAK:
        last = LogEntry.objects.filter(campaign=campaign.pk).last()
    return last.evening if last and now - last.created < BREAK else now


def record(campaign: Campaign, events: Iterable[Event], topic: str = "", **details: Any) -> None:
    if events := list(events):
        if recipient := details.get("recipient"):
            details["between_players"] = not (details["sender"].is_gm or recipient.is_gm)
        details |= {"campaign_id": campaign.pk, "topic": topic, "evening": _evening(campaign)}
        for end in ("sender", "recipient"):
            member = details.pop(end, None)
            details[f"{end}_id"] = member.pk if member else None
        entries = [LogEntry(for_gm=plain(one.for_gm), for_players=plain(one.for_players), **details) for one in events]
        with campaign.memory.revising(recent.KEY, lambda earlier: earlier.followed_by(entries)):
            bulk.create(*entries)
        if topic == "chat":
            campaign.memory.forget(CHAT_WRITTEN)
        campaign.memory.put(_LATELY, _REWRITES, entries[-1])
        # A fight's lines go with its revisions.
        if campaign.act.is_recording and not topic.startswith("fight"):
            campaign.act.log_lines += entries


def note(campaign: Campaign, text: str, tone: str = "quiet", topic: str = "", secret: bool = False) -> None:
    line = Line(text, tone=tone)
    record(campaign, [Event(line, None if secret else line)], topic)


def announce(campaign: Campaign, title: str, more: str = "") -> None:
    """Name the act, and tell everyone in the same words. `more` ends the sentence in the log alone."""
    campaign.act.entitle(title)
    note(campaign, f"{title}{more}.", tone="")


def _told_to(gm: bool) -> Q:
    """A filter for an audience's entries. Only GMs read what was taken back, which may be a secret again."""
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
    """The entries that have every one of the words, in the wording that this member reads."""
    column = "folded_for_gm" if member.is_gm else "folded_for_players"
    # The longest first, since they rule out the most lines.
    for word in sorted(set(fold(words).split()), key=len, reverse=True):
        entries = entries.filter(**{f"{column}__contains": word})
    return entries


def line_of(entry: LogEntry, gm: bool) -> Line:
    return msgspec.convert(entry.for_gm if gm or entry.sender_id else entry.for_players, Line)


def rendered(entry: LogEntry, gm: bool, take_back: str = "") -> SafeString:
    """`take_back` is the address for a reader who may take the line's act back."""
    can_rewind = gm and entry.mark > 0 and not entry.undone
    said_at = entry.created.isoformat(timespec="seconds") if entry.topic == "chat" else ""
    line = line_of(entry, gm)
    # A whisper says whom it is to, so only one with dice needs the mark.
    is_secret = entry.for_players is None and (not entry.sender_id or bool(line.working))
    return line_markup(entry.campaign_id, entry.key, line, entry.undone, can_rewind, take_back, said_at, is_secret)


def take_back_url(entry: LogEntry, member: Member) -> str:
    return entry.act.take_back_url if entry.act and entry.act.is_offered_to(member) else ""


def line_markup(
    campaign_id: int,
    key: str,
    line: Line,
    undone: bool = False,
    can_rewind: bool = False,
    take_back: str = "",
    said_at: str = "",
    is_secret: bool = False,
) -> SafeString:
    context = {"campaign_id": campaign_id, "key": key, "line": line, "undone": undone}
    context |= {"can_rewind": can_rewind, "take_back": take_back, "said_at": said_at, "is_secret": is_secret}
    return fragments.cached(context, lambda: fragments.render("campaigns/log_line.jinja", context))
