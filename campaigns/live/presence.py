"""Who has a campaign open through the server's other processes."""

import json
import time
from collections.abc import Set

from campaigns.live import redis_client
from campaigns.live.notify import PROCESS

LAPSE = 25
"""Seconds. A room reports again well within this, so only the people of a process that has died lapse."""


def report(campaign_id: int, members: Set[int]) -> None:
    def write() -> None:
        key, writes = redis_client.key("here", campaign_id), redis_client.client().pipeline()
        if members:
            writes.hset(key, PROCESS, json.dumps([time.time() + LAPSE, list(members)])).expire(key, LAPSE)
        else:
            writes.hdel(key, PROCESS)
        writes.execute()

    redis_client.attempt(write, lambda: None)


def elsewhere(campaign_id: int) -> frozenset[int]:
    reports: dict[bytes, bytes] = redis_client.attempt(
        lambda: redis_client.client().hgetall(redis_client.key("here", campaign_id)), dict
    )
    others = [json.loads(report) for process, report in reports.items() if process.decode() != PROCESS]
    return frozenset(member for until, members in others if until > time.time() for member in members)
