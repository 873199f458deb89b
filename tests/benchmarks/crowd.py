"""Tables of people on a real server, over loopback. The clients are bare, so that their own time hardly counts."""

import asyncio
import json
import os
import re
import secrets
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import django
from websockets.asyncio.client import connect

from tests.pushes import patched
from tests.server import Server

CSRF = "a" * 32


def join_the_data(folder):
    """This process opens the same data as the server, to set the tables."""
    os.environ.update(STEELAGE_DATA=str(Path(folder) / "data"), DJANGO_SETTINGS_MODULE="steelage.settings")
    django.setup()


@contextmanager
def served(*options):
    with TemporaryDirectory() as folder, Server(folder, *options) as server:
        join_the_data(folder)
        yield server


def percentiles(seconds):
    cuts = quantiles(seconds, n=100, method="inclusive")
    return round(cuts[49] * 1000, 1), round(cuts[94] * 1000, 1)


class Line:
    """One kept-alive HTTP connection."""

    def __init__(self, port, cookie=""):
        self.port, self.cookie, self.streams, self.used = port, cookie, None, 0

    async def request(self, method, path, **data):
        # The server hangs up on a connection that has been idle for five seconds.
        if self.streams is None or time.monotonic() - self.used > 4:
            if self.streams:
                self.streams[1].close()
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        (reader, writer), body = self.streams, urlencode(data)
        headers = {
            "Host": f"127.0.0.1:{self.port}",
            "Cookie": self.cookie,
            "User-Agent": "Mobile",
            "X-CSRFToken": CSRF,
            "HX-Request": "true",
            "Idempotency-Key": secrets.token_hex(8),
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": len(body),
        }
        lines = [f"{method} {path} HTTP/1.1", *[f"{name}: {value}" for name, value in headers.items()], "", body]
        writer.write("\r\n".join(lines).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"content-length: (\d+)", head, re.IGNORECASE)
        await reader.readexactly(int(length[1]) if length else 0)
        self.used = time.monotonic()
        return int(head[9:12])


class Screen:
    """A socket, what it was last sent, and when."""

    def __init__(self, line):
        self.line, self.heard, self.text, self.token, self.news = line, 0, "", "", asyncio.Event()
        self.bytes, self.texts = 0, {}

    async def open(self, path):
        address = f"127.0.0.1:{self.line.port}"
        self.socket = await connect(
            f"ws://{address}{path}",
            origin=f"http://{address}",
            additional_headers={"Cookie": self.line.cookie},
            ping_interval=None,
            max_size=None,
            proxy=None,
        )
        self.listening = asyncio.create_task(self._listen())
        await self.news.wait()
        return self

    async def _listen(self):
        async for message in self.socket:
            if message != "{}":
                self.heard, self.text = time.perf_counter(), message
                self.bytes += len(message.encode())
                if '"prompt":' in message:
                    self.token = "".join(re.findall(r'data-prompt="(\w+)', self._prompt(message))[:1])
                self.news.set()

    def _prompt(self, message):
        """No other region is rebuilt, so that the client stays bare."""
        only = {"regions": {"prompt": json.loads(message)["regions"]["prompt"]}}
        return patched(self.texts, json.dumps(only))["prompt"]

    async def hears_after(self, moment, patience):
        try:
            async with asyncio.timeout(patience):
                while self.heard < moment:
                    self.news.clear()
                    await self.news.wait()
        except TimeoutError:
            return False
        return True


class Table:
    """The demo: a GM and four players, each with a socket. The first players have a second one, up to `sockets`."""

    def __init__(self, port, sockets, system="steel-age"):
        from rules.registry import SYSTEMS
        from steelage.demo import make_demo
        from tests.campaigns.visitors import Visitor

        gm, players, fight = make_demo(SYSTEMS[system])
        cookies = [Visitor(member).cookies["steelage_session"].value for member in (gm, *players)]
        lines = [Line(port, f"steelage_session={cookie}; steelage_csrf={CSRF}") for cookie in cookies]
        self.screens = [Screen(line) for line in [*lines, *lines[1:]][:sockets]]
        self.home, self.url = gm.campaign.get_absolute_url(), fight.get_absolute_url()
        self.path = f"/ws/{gm.campaign_id}/table:{fight.pk}/"

    async def open(self):
        for screen in self.screens:
            await screen.open(self.path)

    @property
    def mover(self):
        """Someone whose own prompt is on their screen, or None if the fight is over."""
        return next((screen for screen in self.screens if screen.token), None)

    async def has_a_mover(self):
        """Under load the next prompt may still be on its way. False only once the fight is over."""
        while not (self.mover or "prompt-over" in self.screens[0].texts["prompt"]):
            await asyncio.sleep(0.02)
        return self.mover is not None

    async def answer(self):
        """Gives when it was sent, or None if it wasn't taken."""
        mover, sent = self.mover, time.perf_counter()
        return sent if await mover.line.request("POST", f"{self.url}answer/", token=mover.token) == 204 else None
