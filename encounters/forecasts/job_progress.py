"""What a job has found so far, posted for the polls that reach the server's other processes."""

from collections.abc import Hashable
from hashlib import blake2s
from typing import Any, NamedTuple

import msgspec
from django.core.cache import cache

from campaigns.live.redis_client import is_shared


class JobProgress(NamedTuple):
    key: str = ""
    """Empty on a server of one process, where there is nobody to tell."""

    @classmethod
    def of(cls, campaign_id: int, slot: str, question: Hashable) -> "JobProgress":
        if not is_shared():
            return cls()
        digest = blake2s(msgspec.msgpack.encode([slot, question], order="deterministic")).hexdigest()
        return cls(f"forecast:{campaign_id}:{digest}")

    def post(self, news: dict[str, Any], seconds: int) -> None:
        """Publish the job's progress. It expires, so if the job's process dies, the next poll starts it again."""
        if self.key:
            cache.set(self.key, news, seconds)

    def take_down(self) -> None:
        if self.key:
            cache.delete(self.key)

    def read(self, seconds: int) -> dict[str, Any] | None:
        """The published progress, which then counts as read for `seconds`."""
        if not self.key:
            return None
        news: dict[str, Any] | None = cache.get(self.key)
        if news:
            cache.set(f"{self.key}:read", True, seconds)
        return news

    def is_read(self) -> bool:
        return bool(self.key and cache.get(f"{self.key}:read"))
