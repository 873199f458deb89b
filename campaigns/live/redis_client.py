"""Redis, where a server's processes keep what they have in common. Nothing there matters enough to stop a game for."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.conf import settings

T = TypeVar("T")
REST = 2.0
"""Seconds for which Redis is left alone after it fails, so that requests don't each wait for it."""
logger = logging.getLogger(__name__)
_failed_at: float | None = None


def is_shared() -> bool:
    return bool(settings.REDIS_URL)


def key(*parts: object) -> str:
    return ":".join(map(str, (settings.REDIS_PREFIX, *parts)))


@cache
def client() -> Any:
    # Only the `cluster` extra installs it.
    from redis import Redis

    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_OPTIONS)


def attempt(together: Callable[[], T], alone: Callable[[], T]) -> T:
    """`alone` is for a server of one process, and for as long as Redis is away."""
    global _failed_at
    if not is_shared() or (_failed_at is not None and time.monotonic() - _failed_at < REST):
        return alone()
    from redis import RedisError

    try:
        result = together()
    except RedisError as error:
        if _failed_at is None:
            logger.warning("Redis can't be used (%s). Play goes on, and nothing is lost.", error)
        _failed_at = time.monotonic()
        return alone()
    if _failed_at is not None:
        _failed_at = None
        logger.warning("Redis is back.")
    return result


def is_first(what: str, seconds: float) -> bool:
    """True for only one of the processes that ask within that time."""
    milliseconds = max(round(seconds * 1000), 1)
    return attempt(lambda: bool(client().set(key(what), 1, nx=True, px=milliseconds)), lambda: True)
