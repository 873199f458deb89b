"""Blocks of squares. A map is worked on and sent a tile at a time, so that a small change costs little."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.engine.maps import Point

T = TypeVar("T")
Tile = tuple[int, int]
SIDE = 10


def tile_at(point: Point) -> Tile:
    return int(point[0] // SIDE), int(point[1] // SIDE)


def by_tile(things: Iterable[T], where: Callable[[T], Point]) -> dict[Tile, tuple[T, ...]]:
    """In the tiles' own order, which says nothing of anything that was left out."""
    tiles = defaultdict(list)
    for thing in things:
        x, y = where(thing)
        tiles[x // SIDE, y // SIDE].append(thing)
    return {tile_at((x * SIDE, y * SIDE)): tuple(tiles[x, y]) for x, y in sorted(tiles)}
