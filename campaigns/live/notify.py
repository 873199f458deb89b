"""Telling a campaign's rooms, in whichever processes they are, that something has changed."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from campaigns import memory
from campaigns.live.redis_client import is_shared
from campaigns.memory import Change

PROCESS = secrets.token_hex(8)
PULSE = 1.0
"""Seconds between the messages that a process sends itself, to learn whether the channel layer is delivering."""
_GROUP = "changes"


async def _send(campaign_id: int | None, change: Change | None = None) -> None:
    layer: Any = get_channel_layer()
    # Whatever goes wrong here also stops the pulse, and then the rooms ask the database.
    with suppress(Exception):
        async with asyncio.timeout(PULSE):
            message = {"type": "changed", "campaign": campaign_id, "change": change, "from": PROCESS}
            await layer.group_send(_GROUP, message)


class Listener:
    """Listens for changes that other processes announce.

    It calls `changed` with a campaign's id, and `in_doubt` if it may have missed some.
    """

    def __init__(self, changed: Callable[[int], None], in_doubt: Callable[[], None]) -> None:
        self.loop, self.changed, self.in_doubt = asyncio.get_running_loop(), changed, in_doubt
        self._is_heard = False
        works = (self._listen, self._pulse) if is_shared() else ()
        self._tasks = [asyncio.create_task(work(), context=Context()) for work in works]

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        channel = None
        while True:
            # Once it has joined, the layer joins again by itself whenever Redis comes back.
            with suppress(Exception):
                channel = channel or await layer.new_channel()
                await layer.group_add(_GROUP, channel)
                while message := await layer.receive(channel):
                    if message["from"] == PROCESS:
                        self._is_heard = True
                    elif message["campaign"]:
                        memory.follow(message["campaign"], Change(*message["change"]) if message["change"] else None)
                        self.changed(message["campaign"])
            await asyncio.sleep(PULSE)

    async def _pulse(self) -> None:
        while True:
            was_heard, self._is_heard = self._is_heard, False
            await _send(None)
            await asyncio.sleep(PULSE)
            if not (was_heard and self._is_heard):
                self.in_doubt()


_listener: Listener | None = None


def listen(changed: Callable[[int], None], in_doubt: Callable[[], None]) -> None:
    global _listener
    if _listener is None or _listener.loop is not asyncio.get_running_loop():
        _listener = Listener(changed, in_doubt)


def notify_others(campaign_id: int, change: Change | None = None) -> None:
    if not is_shared():
        return
    if _listener and _listener.loop.is_running():
        asyncio.run_coroutine_threadsafe(_send(campaign_id, change), _listener.loop)
    else:
        async_to_sync(_send)(campaign_id, change)


def notify(campaign_id: int, change: Change | None = None) -> None:
    """The message names only a campaign and tables, so it can't leak, and a lost one costs only time."""
    if change is None:
        memory.follow(campaign_id, None)
    if _listener and _listener.loop.is_running():
        _listener.loop.call_soon_threadsafe(_listener.changed, campaign_id)
    notify_others(campaign_id, change)
