"""Django's views on threads that last.

Its own ASGI handler starts a thread and opens a database connection for every request, with no limit. Under load that
collapses. Here requests wait their turn, and moves in a fight have a queue of their own, which nothing slow can join.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connection
from django.http import HttpResponseBase

_MOVE = re.compile(r"/campaigns/\d+/fights/\d+/(?!.*upload/)")
VIEW_THREADS = 12


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.views = ThreadPoolExecutor(VIEW_THREADS, "view")
        # SQLite has one writer at a time, and makes any other sleep and try again.
        self.moves = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "move")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        threads = self.moves if scope["method"] == "POST" and _MOVE.match(scope["path"]) else self.views
        with body:
            response = await asyncio.get_running_loop().run_in_executor(threads, self._respond, scope, body)
            try:
                await self.send_response(response, send)
            finally:
                response.close()

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            return response
        finally:
            close_old_connections()
