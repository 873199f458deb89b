"""The one consumer. It only forwards, and is told which tab of the bar is open: commands arrive by POST."""

import asyncio
import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from channels.auth import AuthMiddleware
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware, SessionMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import re_path

from campaigns.accounts.browser_sessions import choose_socket_session
from campaigns.dock.tabs import is_a_tabs_screen
from campaigns.live import attending, room
from campaigns.live.patches import patch
from campaigns.live.rendering import Viewer
from campaigns.live.screens import BIG_SCREEN, Regions
from campaigns.models import Campaign, Member, Role

HEARTBEAT = 10.0
"""Seconds. A page that hears nothing for much longer knows that its socket has died."""
PATIENCE = 30.0
"""Seconds that a page may go without reading before it loses its place in the room."""
MAX_SOCKETS = 20
"""For one member."""
MAX_TAB_CHANGES = 200
"""For one socket. The page then opens another, which also drops what the room remembered for its old tabs."""
_TAB = re.compile(r'\{"tab": ?"([a-z-]{1,30}(?::[0-9]{1,17})?)?"\}')
NOT_ADMITTED, TRY_LATER = 4403, 1013
_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


def _is_own_page(headers: dict[bytes, bytes]) -> bool:
    host, origin = (headers.get(name, b"").decode("latin-1").lower() for name in (b"host", b"origin"))
    is_known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_known and origin in (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)


class ScreenConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = "none"
    """The room listens to the layer, once for all its sockets."""
    viewer: Viewer
    _sender: asyncio.Task[None] | None = None
    _attender: asyncio.Task[None] | None = None
    _is_in_room = False
    _tab_changes = 0

    async def connect(self) -> None:
        scope: Any = self.scope
        if not _is_own_page(dict(scope["headers"])):
            await self.close()
            return
        self.campaign_id = int(scope["url_route"]["kwargs"]["campaign"])
        viewer = await database_sync_to_async(self._admit)(scope)
        if viewer and viewer.member_id:
            is_here = room.sockets_of(self.campaign_id, viewer.member_id) > 0
            await attending.arrive(viewer.member_id, viewer.screen, is_here)
        # Accepted even to be turned away, since only then can a browser read the reason.
        await self.accept()
        if viewer is None or room.sockets_of(self.campaign_id, viewer.member_id) >= MAX_SOCKETS:
            await self.close(TRY_LATER if viewer else NOT_ADMITTED)
            return
        self.viewer, self._changed = viewer, asyncio.Event()
        self._wanted: Regions | None = {}
        if viewer.member_id:
            self._attender = asyncio.create_task(attending.attend(viewer.member_id))
        self._sender = asyncio.create_task(self._serve())
        room.enter(self.campaign_id, self)
        self._is_in_room = True

    def _admit(self, scope: Any) -> Viewer | None:
        account, query = scope["user"], dict(parse_qsl(scope["query_string"].decode("latin-1")))
        if token := query.get("token"):
            is_current = Campaign.objects.filter(pk=self.campaign_id, screen_token=token).exists()
            return Viewer(0, Role.SPECTATOR, BIG_SCREEN, "", "", screen_token=token) if is_current else None
        member = Member.objects.current().filter(campaign_id=self.campaign_id, account_id=account.pk).first()
        if member is None:
            return None
        screen = scope["url_route"]["kwargs"]["screen"]
        other = int(query["as"]) if re.fullmatch("[0-9]{1,17}", query.get("as", "")) else 0
        viewer = Viewer(
            member.pk, member.role, screen, scope["session"].session_key, account.get_session_auth_hash(), other
        )
        return viewer._replace(tab=query["tab"]) if is_a_tabs_screen(query.get("tab", "")) else viewer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any) -> None:
        asked = _TAB.fullmatch(text_data or "")
        if not (asked and self._is_in_room and self.viewer.member_id) or (tab := asked[1] or "") == self.viewer.tab:
            return
        if tab and not is_a_tabs_screen(tab):
            return
        self._tab_changes += 1
        if self._tab_changes > MAX_TAB_CHANGES:
            await self.close(TRY_LATER)
            return
        self.viewer = self.viewer._replace(tab=tab)
        room.render_again(self.campaign_id)

    async def disconnect(self, code: int) -> None:
        for task in filter(None, (self._sender, self._attender)):
            task.cancel()
        self._leave()

    def _leave(self) -> None:
        if self._is_in_room:
            self._is_in_room = False
            room.leave(self.campaign_id, self)

    def show(self, regions: Regions | None) -> None:
        self._wanted = regions
        self._changed.set()

    async def _serve(self) -> None:
        with suppress(OSError, RuntimeError):
            try:
                await self._forward()
            except TimeoutError:
                # A close waits behind what is unread, perhaps for ever, so the room is left first.
                self._leave()
                await self.close(TRY_LATER)
            else:
                await self.close(NOT_ADMITTED)

    async def _forward(self) -> None:
        """Only the newest state is kept, so a slow reader costs no memory and holds up nobody."""
        sent: Regions = {}
        self._put_off_the_beat()
        while True:
            try:
                async with asyncio.timeout_at(self._next_beat):
                    await self._changed.wait()
            except TimeoutError:
                await self._push({})
                continue
            self._changed.clear()
            if (wanted := self._wanted) is None:
                return
            if changed := {id: patch(sent.get(id, ""), html) for id, html in wanted.items() if sent.get(id) != html}:
                sent |= wanted
                await self._push({"regions": changed})

    async def _push(self, message: dict[str, Any]) -> None:
        async with asyncio.timeout(PATIENCE):
            await self.send(_encode(message).decode())
        self._put_off_the_beat()

    def _put_off_the_beat(self) -> None:
        """Counted from the last message, since a change that this page doesn't show sends none."""
        self._next_beat = asyncio.get_running_loop().time() + HEARTBEAT


class UnknownPath(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_routes: list[Any] = [
    # The id is bounded, since the database raises an error for a number too large to store.
    re_path(r"^ws/(?P<campaign>[0-9]{1,9})/(?P<screen>[^/]+)/$", ScreenConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", UnknownPath.as_asgi()),  # type: ignore[arg-type]
]
sockets = CookieMiddleware(choose_socket_session(SessionMiddleware(AuthMiddleware(URLRouter(_routes)))))
