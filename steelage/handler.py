"""Django's views on threads that last.

Its own ASGI handler starts a thread and opens a database connection for every request, with no limit. Under load that
collapses. Here requests wait their turn, and moves in a fight have a queue of their own, which nothing slow can join.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connection
from django.http import HttpResponseBase

from campaigns.web.errors import BUSY, NO_ROOM, KnownFailure

_MOVE = re.compile(r"/campaigns/\d+/fights/\d+/(?!.*upload/)")
LARGEST_MOVE = 64 * 1024
"""Bytes. Anything larger is slow to parse, and waits with the other views."""
VIEW_THREADS = 12
MOST_WAITING = 1000
"""In each queue. Any more are told to try again, which a page does by itself for a command."""


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.views = ThreadPoolExecutor(VIEW_THREADS, "view")
        # SQLite has one writer at a time, and makes any other sleep and try again.
        self.moves = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "move")
        self._waiting = Counter[ThreadPoolExecutor]()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with _spool() as body:
            try:
                if not await _read_into(body, receive):
                    return
            except OSError as error:
                response = self._turned_away(scope, NO_ROOM, error)
            else:
                response = await self._in_turn(scope, body)
            try:
                await self.send_response(response, send)
            finally:
                response.close()

    async def _in_turn(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        is_move = scope["method"] == "POST" and _MOVE.match(scope["path"]) and body.tell() <= LARGEST_MOVE
        threads = self.moves if is_move else self.views
        if self._waiting[threads] >= MOST_WAITING:
            return self._turned_away(scope, BUSY, f"{MOST_WAITING} requests are waiting")
        self._waiting[threads] += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(threads, self._respond, scope, body)
        finally:
            self._waiting[threads] -= 1

    def _turned_away(self, scope: Any, trouble: KnownFailure, cause: object) -> HttpResponseBase:
        request, refusal = self.create_request(scope, BytesIO())
        response = trouble.told(request, cause) if request else refusal
        assert response is not None
        return response

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=scope)
        try:
            body.seek(0)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            return response
        finally:
            close_old_connections()


@contextmanager
def _spool() -> Iterator[IO[bytes]]:
    body = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115
    try:
        yield body
    finally:
        # Closing a file fails again if writing to it did.
        with suppress(OSError):
            body.close()


async def _read_into(body: IO[bytes], receive: Any) -> bool:
    """False if the sender has gone."""
    while (message := await receive())["type"] != "http.disconnect":
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            body.flush()
            return True
    return False
