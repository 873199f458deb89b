"""One campaign's sockets in this process. The room renders once for all of them, whenever something changes."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any, Protocol, TypeVar

from django.db import DatabaseError, connection

from campaigns.live import chores, rendering
from campaigns.live.notify import group_of, layer, use_running_loop
from campaigns.live.rendering import Viewer
from campaigns.live.screens import Regions

T = TypeVar("T")
CHECK_EVERY = 10.0
"""Seconds between looks at the campaign's version, which heal a lost notification."""
_RENDERERS = ThreadPoolExecutor(3, "render")
logger = logging.getLogger(__name__)


class Watcher(Protocol):
    viewer: Viewer

    def show(self, regions: Regions | None) -> None:
        """Bring the page up to date, without waiting for it. None means that it may no longer watch."""


async def _in_thread(work: Callable[..., T], *args: Any) -> T:
    """Threads of our own, so that a slow table holds up no other. Each keeps its connection until it fails."""

    def run() -> T:
        try:
            return work(*args)
        except DatabaseError:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_RENDERERS, run)


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.watchers: set[Watcher] = set()
        self.here: frozenset[int] = frozenset()
        self._version: int | None = None
        self._stale = asyncio.Event()
        self._rendered = asyncio.Event()
        self._task = asyncio.create_task(self._run(), context=Context())

    def _moved(self) -> None:
        self.here = frozenset(watcher.viewer.member_id for watcher in self.watchers)
        self._stale.set()

    async def _run(self) -> None:
        channel, group = await layer().new_channel(), group_of(self.campaign_id)
        await layer().group_add(group, channel)
        try:
            await asyncio.gather(self._listen(channel), self._render(), self._check(channel), self._do_chores())
        finally:
            await layer().group_discard(group, channel)

    async def _listen(self, channel: str) -> None:
        while True:
            await layer().receive(channel)
            self._stale.set()

    async def _render(self) -> None:
        """Changes that arrive during one rendering are all covered by the next."""
        while await self._stale.wait():
            self._stale.clear()
            watchers = list(self.watchers)
            try:
                viewers = {watcher.viewer for watcher in watchers}
                self._version, regions = await _in_thread(rendering.render_for, self.campaign_id, viewers)
            except Exception:
                logger.exception("Campaign %s could not be rendered", self.campaign_id)
                self._version = None
                continue
            for watcher in watchers:
                watcher.show(regions.get(watcher.viewer))
            self._rendered.set()

    async def _do_chores(self) -> None:
        while await self._rendered.wait():
            await asyncio.sleep(chores.PACE)
            self._rendered.clear()
            try:
                await _in_thread(chores.do_chores, self.campaign_id)
            except Exception:
                logger.exception("A chore of campaign %s failed", self.campaign_id)

    async def _check(self, channel: str) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY)
            try:
                # A group's membership lapses unless it is renewed.
                await layer().group_add(group_of(self.campaign_id), channel)
                viewers = {watcher.viewer for watcher in self.watchers}
                if not await _in_thread(rendering.is_current, self.campaign_id, self._version, viewers):
                    self._stale.set()
            except Exception:
                logger.exception("Campaign %s could not be checked", self.campaign_id)


_ROOMS: dict[int, Room] = {}


def enter(campaign_id: int, watcher: Watcher) -> None:
    use_running_loop()
    if campaign_id not in _ROOMS:
        _ROOMS[campaign_id] = Room(campaign_id)
    _ROOMS[campaign_id].watchers.add(watcher)
    _ROOMS[campaign_id]._moved()


def leave(campaign_id: int, watcher: Watcher) -> None:
    room = _ROOMS[campaign_id]
    room.watchers.discard(watcher)
    room._moved()
    if not room.watchers:
        _ROOMS.pop(campaign_id)._task.cancel()


def members_here(campaign_id: int) -> frozenset[int]:
    room = _ROOMS.get(campaign_id)
    return room.here if room else frozenset()


def sockets_of(campaign_id: int, member_id: int) -> int:
    room = _ROOMS.get(campaign_id)
    return sum(watcher.viewer.member_id == member_id for watcher in room.watchers) if room else 0
