"""What cuts a walk short: a trap underfoot, or foes coming into sight."""

from collections.abc import Callable

from msgspec import Struct

from places.visit import Visit
from rules.engine.maps import Square


class Halt(Struct, frozen=True):
    index: int
    """Into the path, of the square on which the walker stops."""
    then: Callable[[], None] | None = None
    """Called once the walk is saved."""


HALTS: list[Callable[[Visit, str, list[Square]], Halt | None]] = []
"""Each is given a piece and its path, which begins where it stands."""


def first_halts(visit: Visit, piece: str, path: list[Square]) -> list[Halt]:
    """All those on the first square that has any."""
    halts = [halt for find in HALTS if (halt := find(visit, piece, path))]
    first = min((halt.index for halt in halts), default=0)
    return [halt for halt in halts if halt.index == first]
