"""Telling a campaign's room, in whichever process it is, that something has changed."""

import asyncio
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

_loop: asyncio.AbstractEventLoop | None = None


def group_of(campaign_id: int) -> str:
    return f"campaign.{campaign_id}"


def layer() -> Any:
    return get_channel_layer()


def use_running_loop() -> None:
    """The in-memory layer works only on the loop that its listeners wait on."""
    global _loop
    _loop = asyncio.get_running_loop()


def notify(campaign_id: int) -> None:
    """The message carries nothing, so it can't leak, and a lost one costs only time."""
    message = group_of(campaign_id), {"type": "changed"}
    if _loop and _loop.is_running():
        asyncio.run_coroutine_threadsafe(layer().group_send(*message), _loop)
    else:
        async_to_sync(layer().group_send)(*message)
