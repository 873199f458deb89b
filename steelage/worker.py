"""The application as one of several workers runs it."""

import multiprocessing
import signal
import threading

from steelage.asgi import application

__all__ = ["application"]


def _exit_with_parent() -> None:
    """Exit when the parent does, or a killed server would leave its workers holding the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


threading.Thread(target=_exit_with_parent, daemon=True).start()
