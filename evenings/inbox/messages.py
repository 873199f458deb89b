"""What a connected campaign tells its group's chat, and when.

A message is made only of fixed words, names that every player knows, and the address of a page that needs signing in.
"""

import re
import unicodedata
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from campaigns.acts.commands import campaign_in, settling
from campaigns.live.room import members_here
from campaigns.memory import Memory, attached, writes_to_columns
from campaigns.models import Campaign, Member, Page
from campaigns.waiting import MOVE, REQUEST, waiting_for
from evenings.inbox import outbox, services
from evenings.inbox.models import Connection, Reminder
from evenings.recaps.signals import recap_shared
from play.fights import autopilot

GRACE = 5.0
"""Seconds from a command to the look at what waits. Someone who is only changing pages is back by then."""
QUIET = timedelta(minutes=10)
"""The least time between two messages of one kind for one member."""
MOST_UNWATCHED = 100
"""Autopilot's moves after one of a person's, while nobody has the campaign open."""
_is_playing_on = ContextVar("is playing on", default=False)
_CONNECTIONS = writes_to_columns(Connection, "address")
_MARKUP = re.compile(r"[@#*_~`|<>\[\]\\&$]|[:/.](?=\w|/)")
_TO_FULL_WIDTH = 0xFEE0


def as_text(typed: str) -> str:
    """Each service has its own markup and mentions, but none reads them in the full-width look-alikes.

    >>> as_text("@everyone **Run**\\n<@1> to http://x.test. Now: go")
    '＠everyone ＊＊Run＊＊ ＜＠1＞ to http：／／x．test. Now: go'
    """
    visible = "".join(one for one in " ".join(typed.split()) if unicodedata.category(one) not in ("Cc", "Cf"))
    return _MARKUP.sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), visible)


def _message(campaign: Campaign, words: str, path: str) -> str:
    origin = settings.PUBLIC_ORIGIN or next(iter(settings.LAN_ORIGINS), "")
    return f"“{as_text(campaign.name)}”: {words}" + (f" {origin}{path}" if origin else "")


def _note_outcome(connection_id: int, failure: str) -> None:
    now = timezone.now()
    outcome: dict[str, Any] = {"failed": now, "failure": failure} if failure else {}
    Connection.objects.filter(pk=connection_id).update(tried=now, **outcome)


def _deliver(campaign_id: int, text: str) -> None:
    if connected := Connection.objects.filter(campaign=campaign_id).first():
        # A pool's connection isn't kept while a service takes its time.
        connection.close()
        _note_outcome(connected.pk, services.post(connected.address, text))


def _queue(campaign_id: int, text: str) -> None:
    if not outbox.add(campaign_id, partial(_deliver, campaign_id, text)):
        for id in Connection.objects.filter(campaign=campaign_id).values_list("pk", flat=True):
            _note_outcome(id, f"{outbox.MAX_QUEUED} messages were waiting already, so one was dropped.")


def _is_connected(campaign: Campaign) -> bool:
    return campaign.memory.get(
        "is connected", _CONNECTIONS, lambda: Connection.objects.filter(campaign=campaign).exists()
    )


def announce(campaign: Campaign, words: str, path: str) -> None:
    """Send once the command is stored. Whatever a user typed among the `words` must have been through `as_text`."""
    if _is_connected(campaign):
        transaction.on_commit(partial(_queue, campaign.pk, _message(campaign, words, path)), robust=True)


@receiver(recap_shared)
def announce_recap(campaign: Campaign, page: Page, **kwargs: Any) -> None:
    announce(campaign, f"There is a new recap, “{as_text(page.title)}”.", page.get_absolute_url())


@receiver(settling)
def look_soon(campaign: Campaign, **kwargs: Any) -> None:
    if _is_connected(campaign) and not _is_playing_on.get():
        transaction.on_commit(partial(_look_after, GRACE, campaign.pk), robust=True)


def _look_after(seconds: float, campaign_id: int) -> None:
    outbox.add_after(seconds, campaign_id, partial(remind, campaign_id))


def _claim(member: Member, kind: str, keys: list[str], now: datetime) -> bool:
    """Whether it falls to this process to tell of these. Of several that try at once, the database lets one."""
    last, is_first = Reminder.objects.get_or_create(member=member, kind=kind, defaults={"keys": keys, "sent": now})
    if is_first or set(keys) <= set(last.keys):
        return is_first
    if (wait := last.sent + QUIET - now) > timedelta():
        _look_after(wait.total_seconds(), member.campaign_id)
        return False
    return bool(Reminder.objects.filter(pk=last.pk, sent=last.sent).update(keys=keys, sent=now))


def _play_on(campaign_id: int) -> None:
    """With no page open, no room runs autopilot, and the next person's move would never come up."""
    before = _is_playing_on.set(True)
    try:
        for _ in range(MOST_UNWATCHED):
            if members_here(campaign_id) or not autopilot.tick(campaign_id, is_watched=False):
                return
    finally:
        _is_playing_on.reset(before)


def remind(campaign_id: int) -> None:
    """Tell the group of whatever newly waits for those who aren't at the table."""
    if not Connection.objects.filter(campaign=campaign_id).exists():
        return
    _play_on(campaign_id)
    campaign, here, now = campaign_in(Memory(), campaign_id), members_here(campaign_id), timezone.now()
    members = [attached(one, campaign) for one in campaign.members.current()]
    # What waits for the GMs can be done by any of them.
    has_gm = any(one.is_gm and one.pk in here for one in members)
    due: dict[str, list[str]] = {MOVE: [], REQUEST: []}
    for member in members:
        waiting = [] if member.pk in here or (member.is_gm and has_gm) else waiting_for(member)
        for kind, names in due.items():
            if (keys := [one.key for one in waiting if one.kind == kind]) and _claim(member, kind, keys, now):
                names.append(as_text(member.name))
    sentences = [f"Your move, {', '.join(due[MOVE])}."] if due[MOVE] else []
    if due[REQUEST]:
        sentences.append("A request is waiting for the GM.")
    if sentences:
        _deliver(campaign_id, _message(campaign, " ".join(sentences), reverse("inbox", args=[campaign_id])))
