"""Fog on a map: painting it, and lifting it."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from math import dist, floor

from msgspec.structs import replace

from rules.engine.geometry import HEADINGS
from rules.engine.grid import Grid, grid_of
from rules.engine.maps import BattleMap, Fog, Point, Square, fogged

STROKES = {
    "fog-squares": "Fog squares",
    "fog-room": "Fog a room",
    "lift-squares": "Lift squares",
    "lift-room": "Lift a room",
}
SIGHT = 6
"""Squares: how far fog draws back from someone who comes up to it."""


def with_fog(map: BattleMap, squares: Iterable[Square]) -> BattleMap:
    rows, runs = defaultdict[int, set[int]](set), []
    for x, y in squares:
        rows[y].add(x)
    for row in range(map.height):
        columns = rows[row].intersection(range(map.width))
        firsts, lasts = (sorted([x for x in columns if x + way not in columns]) for way in (-1, 1))
        runs += [(row, first, last) for first, last in zip(firsts, lasts, strict=True)]
    return replace(map, fog=tuple(runs))


def cleared(map: BattleMap) -> BattleMap:
    return replace(map, fog=()) if map.fog else map


def _around(map: BattleMap, square: Square) -> list[Square]:
    return [other for x, y in HEADINGS.values() if map.holds(other := (square[0] + x, square[1] + y))]


def block(map: BattleMap, start: Point, end: Point) -> list[Square]:
    (left, right), (top, bottom) = (sorted((floor(start[axis]), floor(end[axis]))) for axis in (0, 1))
    return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1) if map.holds((x, y))]


def room(map: BattleMap, square: Square) -> set[Square]:
    """The squares that can be walked to with every door shut, and those at the edge that a wall runs through."""
    grid = grid_of(cleared(map))
    inside = set(grid.distances[square])
    edge = {other for x, y in inside for other in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))} - inside
    return inside | {other for other in edge if map.holds(other) and not grid.steps[other]}


def stroke(map: BattleMap, how: str, start: Point, end: Point) -> BattleMap:
    """Paint or lift fog on a block of squares, or on every room that reaches into the block."""
    squares = set(touched := block(map, start, end))
    if how.endswith("room"):
        squares = set()
        for square in touched:
            if square not in squares:
                squares |= room(map, square)
    return with_fog(map, fogged(map.fog) | squares if how.startswith("fog") else fogged(map.fog) - squares)


def in_sight(grid: Grid, at: Square) -> set[Square]:
    """The fog that draws back from someone who is in it, or next to it with nothing in between."""
    fog, sight = grid.fog, grid_of(cleared(grid.map), grid.opened).sight
    if at not in fog and not any(other in fog and sight[at, other] for other in _around(grid.map, at)):
        return set()
    near = product(*[range(middle - SIGHT, middle + SIGHT + 1) for middle in at])
    return {at} | {square for square in near if square in fog and dist(at, square) <= SIGHT + 0.5 and sight[at, square]}


def drawn_back(grid: Grid, squares: Iterable[Square]) -> Fog:
    """The fog that is left once people have come to these squares."""
    seen = {square for at in squares for square in in_sight(grid, at)} if grid.fog else ()
    return with_fog(grid.map, grid.fog.difference(seen)).fog if seen else grid.map.fog


def at_the_start(map: BattleMap, party: Iterable[Square]) -> BattleMap:
    """The map as a fight begins, with the fog lifted around whoever starts under it."""
    grid = grid_of(map, map.open_doors)
    return with_fog(map, grid.fog.difference(*[in_sight(grid, at) for at in party if at in grid.fog]))
