"""Delivering a campaign's messages, and trying again when the service fails."""

from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.utils import timezone

from evenings.inbox import services
from evenings.inbox.models import Connection, UnsentMessage

PAUSES = (60.0, 300.0, 900.0)
"""Seconds before each new try. After those, only a command brings one, and no sooner than the last pause allows."""


def deliver(campaign_id: int, text: str) -> bool:
    if not (connected := Connection.objects.filter(campaign=campaign_id).first()):
        return False
    # A pool's connection isn't kept while a service takes its time.
    connection.close()
    failure, now = services.post(connected.address, text), timezone.now()
    outcome = {"failed": now, "failure": failure, "failures": F("failures") + 1} if failure else {"failures": 0}
    Connection.objects.filter(pk=connected.pk).update(tried=now, **outcome)
    return not failure


def deliver_unsent(campaign_id: int) -> bool:
    """In order, as far as the first that fails."""
    while waiting := UnsentMessage.objects.filter(campaign=campaign_id).first():
        # Of several processes, the one that deletes it sends it.
        if UnsentMessage.objects.filter(pk=waiting.pk).delete()[0] and not deliver(campaign_id, waiting.text):
            connected = Connection.objects.filter(campaign=campaign_id).first()
            # One that will never be taken would hold up every other for good.
            if connected and (has_tries_left(connected) or not services.blames_the_text(connected.failure)):
                waiting.save(force_insert=True)
            return False
    return True


def pause_left(connected: Connection) -> float:
    """Seconds until the service may be tried again."""
    if not (connected.failures and connected.failed):
        return 0
    pause = timedelta(seconds=PAUSES[min(connected.failures, len(PAUSES)) - 1])
    return max(0, (connected.failed + pause - timezone.now()).total_seconds())


def has_tries_left(connected: Connection) -> bool:
    return connected.failures <= len(PAUSES)
