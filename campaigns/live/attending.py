"""Telling higher apps when a member has a page open."""

import asyncio
import logging
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import OperationalError, close_old_connections
from django.dispatch import Signal

logger = logging.getLogger(__name__)
EVERY = 300.0
"""Seconds between reports from an open page, so that a server which is killed loses no more than that."""
PATIENCE = 1.0
"""Seconds that a new socket waits for its arrival to be noted. A busy database mustn't keep it from the table."""
_REPORTER = ThreadPoolExecutor(1, "attending")
"""One thread, so that a page's closing is noted before the next one's opening."""
arriving = Signal()
"""Sent with `member_id`, `screen` and `is_here`, which is true if they have another page open, as a socket opens."""
attending = Signal()
"""Sent with `member_id` now and then while a socket is open, and as it closes."""


def _report(signal: Signal, **details: object) -> Future[None]:
    def send() -> None:
        try:
            signal.send(None, **details)
        except OperationalError as error:
            logger.warning("A member's attendance wasn't noted (%s)", error)
        except Exception:
            logger.exception("A member's attendance wasn't noted")
        finally:
            close_old_connections()

    return _REPORTER.submit(send)


async def arrive(member_id: int, screen: str, is_here: bool) -> None:
    noted = _report(arriving, member_id=member_id, screen=screen, is_here=is_here)
    await asyncio.wait([asyncio.wrap_future(noted)], timeout=PATIENCE)


async def attend(member_id: int) -> None:
    """Runs until the socket closes and cancels it."""
    try:
        while True:
            await asyncio.sleep(EVERY)
            _report(attending, member_id=member_id)
    finally:
        _report(attending, member_id=member_id)
