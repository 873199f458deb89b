"""A cache for the rules' innermost loops."""

from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V], Generic[K, V]):
    """A cache that works out what it lacks, and starts afresh when full. A hit costs one dict look-up."""

    def __init__(self, work_out: Callable[[K], V], room: int) -> None:
        self.work_out, self.room = work_out, room

    def __missing__(self, key: K) -> V:
        if len(self) >= self.room:
            self.clear()
        value = self[key] = self.work_out(key)
        return value
