"""Checking a connection from PostgreSQL's pool, without the round trip that Django's health check would cost."""

from selectors import EVENT_READ, DefaultSelector
from typing import Any


def _has_hung_up(socket: int) -> bool:
    """PostgreSQL sends an idle connection nothing but its goodbye."""
    with DefaultSelector() as selector:
        selector.register(socket, EVENT_READ)
        return bool(selector.select(0))


def replace_if_dropped(connection: Any, **kwargs: Any) -> None:
    """Called each time Django takes a connection from the pool, which discards one that comes back closed."""
    if getattr(connection, "pool", None) and _has_hung_up(connection.connection.fileno()):
        connection.connection.close()
        connection.close()
        connection.connect()
