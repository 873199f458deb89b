"""A bounded queue of jobs for each connected campaign, so that a slow service holds up only its own messages.

The threads are daemons: a server that is stopping waits for none of them.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable

from django.db import connections

Job = Callable[[], None]
MAX_QUEUED = 20
logger = logging.getLogger(__name__)
_lock = threading.Lock()
_queues: dict[int, deque[Job]] = {}
_timers: dict[int, tuple[float, threading.Timer]] = {}


def add(campaign_id: int, job: Job) -> bool:
    """False if the queue is full."""
    with _lock:
        if campaign_id not in _queues:
            _queues[campaign_id] = deque()
            threading.Thread(target=_work, args=[campaign_id], name="outbox", daemon=True).start()
        if has_room := len(_queues[campaign_id]) < MAX_QUEUED:
            _queues[campaign_id].append(job)
        return has_room


def add_after(seconds: float, campaign_id: int, job: Job) -> None:
    """A campaign has one timer, and the earlier stands. So a burst of commands makes one job."""

    def ring() -> None:
        with _lock:
            if _timers.get(campaign_id) == (due, timer):
                del _timers[campaign_id]
        add(campaign_id, job)

    due = time.monotonic() + seconds
    with _lock:
        if earlier := _timers.get(campaign_id):
            if earlier[0] <= due:
                return
            earlier[1].cancel()
        timer = threading.Timer(seconds, ring)
        timer.daemon, _timers[campaign_id] = True, (due, timer)
        timer.start()


def _next(campaign_id: int) -> Job | None:
    with _lock:
        if _queues[campaign_id]:
            return _queues[campaign_id].popleft()
        del _queues[campaign_id]
        return None


def _work(campaign_id: int) -> None:
    while job := _next(campaign_id):
        try:
            job()
        except Exception:
            logger.exception("A message of campaign %s could not be made", campaign_id)
        finally:
            connections.close_all()
