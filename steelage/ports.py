"""Taking the server's port, and remembering its address for the other commands."""

import argparse
import errno
import os
import socket

from filelock import FileLock, Timeout

from rules.engine.errors import Refused
from steelage.data_folder import data_folder


def claim(options: argparse.Namespace) -> None:
    """Bind before anything else, so that a second server never touches the first one's data."""
    try:
        options.socket = socket.create_server(("0.0.0.0" if options.lan else "127.0.0.1", options.port))
    except OSError as error:
        why = (
            "is in use. Is Steel Age running already?"
            if error.errno == errno.EADDRINUSE
            else f"can't be used ({error.strerror})."
        )
        raise Refused(f"Port {options.port} {why} Choose another with --port.") from error
    options.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    options.port = options.socket.getsockname()[1]
    if options.lan:
        os.environ["STEELAGE_LAN_PORT"] = str(options.port)
    if options.public_url:
        os.environ["STEELAGE_PUBLIC_URL"] = options.public_url
    if options.https_only:
        os.environ["STEELAGE_HTTPS_ONLY"] = "1"


def remember(origin: str) -> None:
    (data_folder() / "address").write_text(origin)


def last_origin() -> str:
    file = data_folder() / "address"
    return file.read_text().strip() if file.exists() else "http://127.0.0.1:8000"


def serving() -> FileLock:
    """A lock to hold for as long as this server runs. The system releases it however the server ends."""
    is_served()
    return FileLock(data_folder() / f"serving-{os.getpid()}.lock", timeout=0)


def is_served() -> bool:
    """Whether a server is running on this data folder. It also clears away the locks of those that have ended."""
    for file in data_folder().glob("serving-*.lock"):
        try:
            FileLock(file, timeout=0).acquire().lock.release()
        except Timeout:
            return True
        file.unlink(missing_ok=True)
    return False
