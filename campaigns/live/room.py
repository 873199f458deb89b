"""One campaign's sockets in this process. The room renders once for all of them, whenever something changes."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from typing import Any, Protocol, TypeVar

from django.db import close_old_connections

from campaigns import memory
from campaigns.acts.commands import campaign_in
from campaigns.live import chores, notify, presence, redis_client, rendering
from campaigns.live.rendering import Viewer
from campaigns.live.screens import Regions
from campaigns.memory import NO_MEMORY, Memory
from campaigns.models import Campaign

T = TypeVar("T")
CHECK_EVERY = 10.0
"""Seconds between looks at the campaign's version, which heal a lost notification."""
_RENDERERS = ThreadPoolExecutor(3, "render")
_REPORTER = ThreadPoolExecutor(1, "presence")
"""One thread, so that an earlier report never lands after a later one."""
logger = logging.getLogger(__name__)


class Watcher(Protocol):
    viewer: Viewer

    def show(self, regions: Regions | None) -> None:
        """Bring the page up to date, without waiting for it. None means that it may no longer watch."""


async def _in_thread(work: Callable[..., T], *args: Any) -> T:
    """Threads of our own, so that a slow table holds up no other."""

    def run() -> T:
        try:
            return work(*args)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_RENDERERS, run)


def _report(campaign_id: int, members: frozenset[int], is_news: bool) -> None:
    presence.report(campaign_id, members)
    if is_news:
        notify.notify_others(campaign_id)


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.watchers: set[Watcher] = set()
        self.here: frozenset[int] = frozenset()
        self._elsewhere: frozenset[int] = frozenset()
        self._version: int | None = None
        self._stale, self._has_chores, self._in_doubt = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._task = asyncio.create_task(self._run(), context=Context())

    def _moved(self) -> None:
        before, self.here = self.here, frozenset(watcher.viewer.member_id for watcher in self.watchers)
        self._report(is_news=self.here != before)
        self._start_afresh()

    def _start_afresh(self) -> None:
        """This also drops what was remembered for pages that are no longer open."""
        memory.start_afresh(self.campaign_id)
        self._stale.set()

    def _report(self, is_news: bool) -> None:
        if redis_client.is_shared():
            _REPORTER.submit(_report, self.campaign_id, self.here, is_news)

    async def _run(self) -> None:
        await asyncio.gather(self._render(), self._check(), self._do_chores())

    def _regions_for(self, viewers: frozenset[Viewer]) -> tuple[dict[Viewer, Regions], bool]:
        """With whether any chore is due."""
        known = memory.current(self.campaign_id) or Memory()
        try:
            campaign = campaign_in(known, self.campaign_id)
        except Campaign.DoesNotExist:
            return {}, False
        # Whoever comes or goes elsewhere says so, which empties the memory.
        self._elsewhere = known.get("elsewhere", frozenset(), lambda: presence.elsewhere(self.campaign_id))
        self._version = campaign.version
        try:
            return rendering.render_for(campaign, viewers, self._elsewhere), chores.any_due(campaign)
        finally:
            # What is remembered points to the campaign. Without this, only a full collection would free it.
            campaign.memory = NO_MEMORY

    def _stored_version(self, viewers: set[Viewer]) -> int | None:
        """By the database's own word. None if the campaign has gone, or if who is here has changed unannounced."""
        if presence.elsewhere(self.campaign_id) != self._elsewhere:
            return None
        if len(rendering.still_admitted(self.campaign_id, viewers)) != len(viewers):
            return None
        return Campaign.objects.filter(pk=self.campaign_id).values_list("version", flat=True).first()

    async def _is_current(self, patience: float) -> bool:
        """A change may be on its way. Starting afresh for each of those would make a busy server busier still."""
        shown = self._version
        stored = await _in_thread(self._stored_version, {watcher.viewer for watcher in self.watchers})
        if shown is None or stored is None or stored < shown:
            return False
        if stored > shown:
            await asyncio.sleep(patience)
        return self._version is not None and self._version >= stored

    async def _render(self) -> None:
        """Changes that arrive during one rendering are all covered by the next."""
        while await self._stale.wait():
            self._stale.clear()
            watchers = {watcher: watcher.viewer for watcher in self.watchers}
            try:
                regions, is_due = await _in_thread(self._regions_for, frozenset(watchers.values()))
            except Exception:
                logger.exception("Campaign %s could not be rendered", self.campaign_id)
                self._version = None
                continue
            for watcher, viewer in watchers.items():
                watcher.show(regions.get(viewer))
            if is_due:
                self._has_chores.set()

    async def _do_chores(self) -> None:
        while await self._has_chores.wait():
            await asyncio.sleep(chores.PACE)
            self._has_chores.clear()
            try:
                if not await _in_thread(chores.do_chores, self.campaign_id):
                    self._has_chores.set()
            except Exception:
                logger.exception("A chore of campaign %s failed", self.campaign_id)
                # The trouble may pass without any change to wake the room.
                await asyncio.sleep(CHECK_EVERY)
                self._has_chores.set()

    async def _check(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(CHECK_EVERY):
                    await self._in_doubt.wait()
            patience = 0 if self._in_doubt.is_set() else CHECK_EVERY / 10
            self._in_doubt.clear()
            self._report(is_news=False)
            try:
                if not await self._is_current(patience):
                    self._start_afresh()
            except Exception:
                logger.exception("Campaign %s could not be checked", self.campaign_id)


_ROOMS: dict[int, Room] = {}


def render_again(campaign_id: int) -> None:
    if room := _ROOMS.get(campaign_id):
        room._stale.set()


def _in_doubt() -> None:
    for room in _ROOMS.values():
        room._in_doubt.set()


def enter(campaign_id: int, watcher: Watcher) -> None:
    notify.listen(render_again, _in_doubt)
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
        memory.stop(campaign_id)


def members_here(campaign_id: int) -> frozenset[int]:
    room = _ROOMS.get(campaign_id)
    return room.here | room._elsewhere if room else presence.elsewhere(campaign_id)


def sockets_of(campaign_id: int, member_id: int) -> int:
    room = _ROOMS.get(campaign_id)
    return sum(watcher.viewer.member_id == member_id for watcher in room.watchers) if room else 0
