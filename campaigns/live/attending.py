"""Telling higher apps when a member has a page open."""

from channels.db import database_sync_to_async
from django.dispatch import Signal

EVERY = 300.0
"""Seconds between reports from an open page, so that a server which is killed loses no more than that."""
arriving = Signal()
"""Sent with `member_id`, `screen` and `is_here`, which is true if they have another page open, as a socket opens."""
attending = Signal()
"""Sent with `member_id` now and then while a socket is open, and as it closes."""


@database_sync_to_async
def report(signal: Signal, **details: object) -> None:
    """A receiver's failure is logged, and costs nobody their socket."""
    signal.send_robust(None, **details)
