"""The limit on a request's size. It wraps Django, which reads a whole request before any view sees it."""

import asyncio
import re
from contextlib import suppress
from importlib import import_module
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import parse_cookie

from campaigns.accounts.browser_sessions import session_cookies
from rules.common.file_checks import MB

MAX_BYTES = 25 * MB
_LARGER = {re.compile(r"/campaigns/import/"): 1025 * MB, re.compile(r"/campaigns/\d+/.*/upload/"): 101 * MB}
"""For someone who is signed in. Each is a megabyte more than its file, for the rest of the form."""
LINGER = 2.0
"""Seconds for which a refused body is still read, and thrown away."""


async def _limit(path: str, headers: dict[bytes, bytes]) -> int:
    if larger := next((most for route, most in _LARGER.items() if route.fullmatch(path)), 0):
        for key in session_cookies(parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))).values():
            session = import_module(settings.SESSION_ENGINE).SessionStore(key)
            # Unlike the session's own async methods, this replaces a connection that has been lost.
            if await database_sync_to_async(session.has_key)(SESSION_KEY):
                return larger
    return MAX_BYTES


def within_limit(application: Any) -> Any:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        most = await _limit(scope["path"], headers) if scope["method"] == "POST" else MAX_BYTES
        if b"transfer-encoding" not in headers and int(headers.get(b"content-length", 0)) > most:
            await _refuse(receive, send, most)
            return
        received = 0

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= most:
                return message
            await _refuse(receive, send, most)
            return {"type": "http.disconnect"}

        await application(scope, counted, send)

    return limited


async def _refuse(receive: Any, send: Any, most: int) -> None:
    text = f"That is more than the {most // MB} MB that can be sent at once. Go back and choose a smaller file."
    headers = [(b"content-type", b"text/plain"), (b"content-length", b"%d" % len(text))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
    # Closing on a proxy that is still sending resets the connection, and it then shows its own error instead.
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})
