"""A map as it is stored: squares, and walls as line segments in square units."""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from rules.engine.errors import Malformed

MAX_SIDE = 100
MAX_WALLS = 20_000

Square = tuple[int, int]
"""Column and row from the north-west corner; rows grow southward."""
Point = tuple[float, float]
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
_Line = Annotated[int, Meta(ge=0, lt=MAX_SIDE)]
Fog = Annotated[tuple[tuple[_Line, _Line, _Line], ...], Meta(max_length=MAX_SIDE**2 // 2)]
"""Runs of squares: each is a row, then its first and last columns."""


@lru_cache(maxsize=32)
def fogged(fog: Fog) -> frozenset[Square]:
    return frozenset((column, row) for row, first, last in fog for column in range(first, last + 1))


class Wall(Struct, frozen=True, cache_hash=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    start: Point
    end: Point
    blocks_feet: bool = True
    blocks_sight: bool = True
    door: bool = False
    starts_open: bool = False

    @property
    def kind(self) -> str:
        return "door" if self.door else "wall" if self.blocks_sight else "window"


class Ground(Struct, frozen=True, cache_hash=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A square that is anything but flat, bare and open."""

    at: Square
    terrain: Annotated[str, Meta(max_length=20)] = "open"
    """Each square of "difficult" costs two. What any other does is up to the system."""
    cover: Annotated[int, Meta(ge=0, le=9)] = 0
    height: Annotated[int, Meta(ge=-99, le=99)] = 0
    detail: Annotated[tuple[Annotated[str, Meta(max_length=20)], ...], Meta(max_length=4)] = ()
    """The terrain's settings, in the order of its brush's."""


class BattleMap(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    width: Side
    height: Side
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_WALLS)] = ()
    ground: Annotated[tuple[Ground, ...], Meta(max_length=MAX_SIDE**2)] = ()
    fog: Fog = ()
    """Neither feet nor sight cross its edge."""

    @property
    def open_doors(self) -> frozenset[str]:
        """The ids of the doors that stand open when a fight starts."""
        return frozenset(wall.id for wall in self.walls if wall.door and wall.starts_open)

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height


def column_name(column: int) -> str:
    """
    >>> column_name(0), column_name(25), column_name(26)
    ('A', 'Z', 'AA')
    """
    high, low = divmod(column, 26)
    return (column_name(high - 1) if high else "") + chr(ord("A") + low)


@lru_cache(maxsize=MAX_SIDE**2)
def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


def square_called(name: str, map: BattleMap) -> Square:
    found = re.fullmatch(r"([A-Z]{1,2}) ?([0-9]{1,3})", name.strip().upper())
    columns = [column_name(column) for column in range(map.width)]
    if not (found and found[1] in columns and 1 <= int(found[2]) <= map.height):
        last = square_name((map.width - 1, map.height - 1))
        raise Malformed(f"“{name}” isn't a square of this map, which runs from A1 to {last}.")
    return columns.index(found[1]), int(found[2]) - 1
