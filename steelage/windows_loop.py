"""The event loop for Windows.

Its default loop closes the listening socket when one accept fails, so a phone that drops off the Wi-Fi at the wrong
moment would lock everyone out. The selector loop carries on, but there it crashes with more than 512 sockets.
"""

import asyncio
import socket
from typing import Any

MAX_CONNECTIONS = 480


class _Listener(socket.socket):
    def __init__(self, bound: socket.socket) -> None:
        super().__init__(fileno=bound.dup().detach())
        self.accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self.accepted = [one for one in self.accepted if one.fileno() != -1]
        if len(self.accepted) >= MAX_CONNECTIONS:
            connection.close()
            raise ConnectionAbortedError
        self.accepted.append(connection)
        return connection, address


class Loop(asyncio.SelectorEventLoop):
    async def create_server(self, factory: Any, *, sock: socket.socket, **options: Any) -> Any:  # type: ignore[override]
        return await super().create_server(factory, sock=_Listener(sock), **options)
