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
from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from campaigns.acts.commands import campaign_in, settling
from campaigns.live.room import members_here
from campaigns.memory import Memory, attached, writes_to_columns
from campaigns.models import Campaign, Member, Page
from campaigns.waiting import MOVE, REQUEST, waiting_for
from evenings.inbox import delivery, outbox
from evenings.inbox.models import Connection, Reminder, UnsentMessage
from evenings.recaps.signals import recap_shared
from play.fights import autopilot

GRACE = 5.0
"""Seconds from a command to the look at what waits. Someone who is only changing pages is back by then."""
QUIET = timedelta(minutes=10)
"""The least time between two messages of one kind for one member."""
MOST_UNWATCHED = 100
"""Autopilot's moves after one of a person's, while nobody has the campaign open."""
MOST_UNSENT = 20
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


def _is_connected(campaign: Campaign) -> bool:
    return campaign.memory.get(
        "is connected", _CONNECTIONS, lambda: Connection.objects.filter(campaign=campaign).exists()
    )


def announce(campaign: Campaign, words: str, path: str) -> None:
    """It is sent after this command. What a user typed among the `words` must have been through `as_text`."""
    if _is_connected(campaign):
        UnsentMessage.objects.create(campaign=campaign, text=_message(campaign, words, path))
        unsent = UnsentMessage.objects.filter(campaign=campaign)
        unsent.filter(pk__in=list(unsent.reverse().values_list("pk", flat=True)[MOST_UNSENT:])).delete()


def send_test(campaign: Campaign) -> None:
    """At once, and only once. If it gets through, whatever has failed follows it."""
    text = _message(campaign, "This is a test from Steel Age.", campaign.get_absolute_url())

    def send() -> None:
        if delivery.deliver(campaign.pk, text):
            remind(campaign.pk)

    outbox.add(campaign.pk, send)


def send_again(campaign_id: int) -> None:
    Connection.objects.filter(campaign=campaign_id).update(failures=0)
    _look_after(0, campaign_id)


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
    """Send what is unsent, and what newly waits. If that can't be done now, look again after a pause."""
    connections = Connection.objects.filter(campaign=campaign_id)
    if not (connected := connections.first()):
        return
    _play_on(campaign_id)
    if pause := delivery.pause_left(connected):
        _look_after(pause, campaign_id)
        return
    is_sent = delivery.deliver_unsent(campaign_id) and _tell_what_waits(campaign_id)
    if not is_sent and (connected := connections.first()) and delivery.has_tries_left(connected):
        _look_after(delivery.pause_left(connected), campaign_id)


def _tell_what_waits(campaign_id: int) -> bool:
    """For those who aren't at the table. A failed message is made afresh, as its move may be over by then."""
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
    text = _message(campaign, " ".join(sentences), reverse("inbox", args=[campaign_id]))
    if sentences and not delivery.deliver(campaign_id, text):
        Reminder.objects.filter(member__campaign=campaign_id, sent=now).delete()
        return False
    return True
