"""Limits on how often something can be done."""

import time
from typing import NamedTuple

from django.core.cache import cache

from rules.engine.errors import Refused


class TooFast(Refused):
    pass


def _minute() -> int:
    return int(time.time() // 60)


class Allowance(NamedTuple):
    what: str
    a_minute: int

    def spend(self, spender: object) -> None:
        key = f"{self.what.replace(' ', '-')}:{spender}:{_minute()}"
        cache.add(key, 0, timeout=120)
        if cache.incr(key) > self.a_minute:
            raise TooFast(f"That is more than {self.a_minute} {self.what} in a minute. Wait a moment and try again.")


COMMANDS = Allowance("commands", 3000)
JOININGS = Allowance("tries at joining", 30)
PASSWORD_CHANGES = Allowance("tries at changing a password", 10)
TRANSFERS = Allowance("large imports and exports", 20)
