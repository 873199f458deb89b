"""The processor time that each part of a server has used, from Linux's /proc."""

import os
import time
from contextlib import suppress
from pathlib import Path

from tests.cluster.hosts import children_of


def family(pid):
    """A process and all under it."""
    with suppress(OSError):
        return [pid, *[descendant for child in children_of(pid) for descendant in family(child)]]
    return []


def _seconds(pid):
    """With those of its children that have ended."""
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return 0


def thread_seconds(pid):
    """Of a process's living threads, finely enough to time one command."""
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def is_serving(pid):
    """False for a forecast's process."""
    return "uvloop" in Path(f"/proc/{pid}/maps").read_text()


def seconds_by_part(server_pid):
    """PostgreSQL and Redis are counted if `python -m tests.cluster` started them."""
    used = {"workers": 0, "forecast": 0, "clients": time.process_time()}
    for pid in family(server_pid):
        used["workers" if is_serving(pid) else "forecast"] += _seconds(pid)
    for part in ("postgres", "redis"):
        if pid := os.environ.get(f"STEELAGE_TEST_{part.upper()}_PID"):
            used[part] = sum(map(_seconds, family(int(pid))))
    return used
