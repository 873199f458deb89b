"""Walls and ground that the GM has changed out of a viewer's sight, and which they remember as they were.

A note holds, as JSON, what was on one square or along one piece of wall, or nothing if nothing was.
"""

from collections.abc import Mapping
from functools import lru_cache

import msgspec

from rules.engine.areas import Area
from rules.engine.maps import MAX_SIDE, BattleMap, Ground, Square, Wall
from rules.engine.seen_walls import doors_in

PREFIX = "was "
"""Of a note's key in a viewer's memory."""
Notes = frozenset[tuple[str, str]]
_PRECISION = 1000
"""A key is part of a path, and so can hold no decimal point."""


def key_of(part: Wall | Ground) -> str:
    if isinstance(part, Ground):
        return PREFIX + " ".join(map(str, part.at))
    return PREFIX + " ".join(str(round(one * _PRECISION)) for end in sorted((part.start, part.end)) for one in end)


def notes_in(memory: Mapping[str, str]) -> Notes:
    return frozenset(note for note in memory.items() if note[0].startswith(PREFIX))


def place_of(key: str) -> Square | Wall:
    """A square, or a line. That is made a door, since `doors_in` finds those whole and by id."""
    x, y, *far = map(int, key.removeprefix(PREFIX).split())
    if not far:
        return x, y
    far_x, far_y = far
    return Wall(key, (x / _PRECISION, y / _PRECISION), (far_x / _PRECISION, far_y / _PRECISION), door=True)


def part_of(key: str, note: str) -> Wall | Ground | None:
    if not note:
        return None
    return msgspec.json.decode(note, type=Wall) if key.count(" ") > 2 else msgspec.json.decode(note, type=Ground)


def within(area: Area, keys: frozenset[str]) -> set[str]:
    squares, lines = _places(keys)
    return {key for key, at in squares.items() if area.holds(at)} | {line.id for line in doors_in(lines, area)}


@lru_cache(maxsize=8)
def _places(keys: frozenset[str]) -> tuple[dict[str, Square], BattleMap]:
    places = {key: place_of(key) for key in sorted(keys)}
    lines = tuple(one for one in places.values() if isinstance(one, Wall))
    return {key: one for key, one in places.items() if isinstance(one, tuple)}, BattleMap(MAX_SIDE, MAX_SIDE, lines)
