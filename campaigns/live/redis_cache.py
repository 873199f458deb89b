"""Django's cache in Redis, and in this process's memory while Redis is away."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from campaigns.live.redis_client import attempt

_own = LocMemCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


def _or_own(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        return attempt(
            lambda: getattr(RedisCache, name)(self, *args, **kwargs), lambda: getattr(_own, name)(*args, **kwargs)
        )

    return method


class SharedCache(RedisCache):
    add, get, set, incr = _or_own("add"), _or_own("get"), _or_own("set"), _or_own("incr")
    touch, delete, has_key = _or_own("touch"), _or_own("delete"), _or_own("has_key")
    get_many, set_many, delete_many = _or_own("get_many"), _or_own("set_many"), _or_own("delete_many")
