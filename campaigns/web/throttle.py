"""Limits on how often something can be done."""

import time
from typing import NamedTuple

from django.core.cache import cache

from campaigns.live import redis_client
from rules.engine.errors import Refused

_KEPT_FOR = 120
"""Seconds."""


class TooFast(Refused):
    pass


def _minute() -> int:
    return int(time.time() // 60)


def _count(key: str) -> int:
    def in_redis() -> int:
        # One round trip, where Django's cache takes two or three.
        shared = redis_client.key(key)
        return int(redis_client.client().pipeline().incr(shared).expire(shared, _KEPT_FOR).execute()[0])

    return redis_client.attempt(in_redis, lambda: _count_alone(key))


def _count_alone(key: str) -> int:
    try:
        return cache.incr(key)
    except ValueError:
        # The first of this minute, unless another request has just been quicker.
        return 1 if cache.add(key, 1, timeout=_KEPT_FOR) else _count_alone(key)


class RateLimit(NamedTuple):
    what: str
    a_minute: int

    def spend(self, spender: object) -> None:
        key = f"{self.what.replace(' ', '-')}:{spender}:{_minute()}"
        if _count(key) > self.a_minute:
            raise TooFast(f"That is more than {self.a_minute} {self.what} in a minute. Wait a moment and try again.")


COMMANDS = RateLimit("commands", 3000)
JOININGS = RateLimit("tries at joining", 30)
PASSWORD_CHANGES = RateLimit("tries at changing a password", 10)
TRANSFERS = RateLimit("large imports and exports", 20)
