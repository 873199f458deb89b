"""The server as it is set up on Windows, on loopback."""

import socket
import sys
import threading
from contextlib import ExitStack

import httpx
import pytest
import uvicorn

from steelage import windows_loop
from steelage.commands.serve import server_config
from tests.faults.remotes import until


async def greet(scope, receive, send):
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": b"hello"})


def is_answering(address):
    try:
        return httpx.get("http://{}:{}/".format(*address), trust_env=False).text == "hello"
    except httpx.TransportError:
        return False


@pytest.fixture
def address(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        config = server_config()
    config.app = greet
    server, listener = uvicorn.Server(config), socket.create_server(("127.0.0.1", 0))
    (thread := threading.Thread(target=server.run, args=[[listener]])).start()
    until(lambda: server.started)
    yield listener.getsockname()
    server.should_exit = True
    thread.join()


def test_a_failed_accept_locks_nobody_out(address, monkeypatch):
    accept, failures = socket.socket.accept, [OSError(64, "The specified network name is no longer available")]

    def flaky(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", flaky)
    assert is_answering(address)
    assert not failures


def test_connections_past_the_limit_are_turned_away_until_there_is_room(address, monkeypatch):
    monkeypatch.setattr(windows_loop, "MAX_CONNECTIONS", 3)
    with ExitStack() as held:
        for _ in range(3):
            held.enter_context(socket.create_connection(address))
        assert not is_answering(address)
    until(lambda: is_answering(address))
