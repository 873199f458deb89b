"""Fog on a map: painting it, lifting it, and what is left to see."""

from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import groupby, product
from math import dist, floor

from msgspec.structs import replace

from play.maps import walls
from rules.engine.geometry import HEADINGS, centre
from rules.engine.grid import Grid, grid_of
from rules.engine.maps import BattleMap, Point, Square, Wall, fogged

STROKES = {
    "fog-squares": "Fog squares",
    "fog-room": "Fog a room",
    "lift-squares": "Lift squares",
    "lift-room": "Lift a room",
}
SIGHT = 6
"""Squares: how far fog draws back from someone who comes up to it."""
_HAIR = 0.01


def with_fog(map: BattleMap, squares: Iterable[Square]) -> BattleMap:
    runs = []
    ordered = sorted({(y, x) for x, y in squares if map.holds((x, y))})
    for (row, _), run in groupby(enumerate(ordered), lambda item: (item[1][0], item[1][1] - item[0])):
        columns = [x for _, (_, x) in run]
        runs.append((row, columns[0], columns[-1]))
    return replace(map, fog=tuple(runs))


@lru_cache(maxsize=32)
def cleared(map: BattleMap) -> BattleMap:
    return replace(map, fog=())


def _around(map: BattleMap, square: Square) -> list[Square]:
    return [other for x, y in HEADINGS.values() if map.holds(other := (square[0] + x, square[1] + y))]


def _beside(map: BattleMap, square: Square) -> list[Square]:
    return [other for other in _around(map, square) if dist(square, other) == 1]


def block(map: BattleMap, start: Point, end: Point) -> list[Square]:
    (left, right), (top, bottom) = (sorted((floor(start[axis]), floor(end[axis]))) for axis in (0, 1))
    return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1) if map.holds((x, y))]


def room(map: BattleMap, square: Square) -> set[Square]:
    """The squares that can be walked to with every door shut, and those at the edge that a wall runs through."""
    grid = grid_of(cleared(map))
    inside = set(grid.distances[square])
    return inside | {other for one in inside for other in _beside(map, one) if not grid.steps[other]}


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


def at_the_start(map: BattleMap, party: Iterable[Square]) -> BattleMap:
    """The map as a fight begins, with the fog lifted around whoever starts under it."""
    grid = grid_of(map, map.open_doors)
    return with_fog(map, grid.fog.difference(*[in_sight(grid, at) for at in party if at in grid.fog]))


def _squares_of(piece: Wall) -> set[Square]:
    """The squares that a piece of wall lies in: two, if it lies along a line of the grid."""
    x, y = walls.middle(piece)
    return {(floor(x + across), floor(y + down)) for across in (-_HAIR, _HAIR) for down in (-_HAIR, _HAIR)}


def _bounds(map: BattleMap, fog: Set[Square]) -> Iterator[tuple[str, Square]]:
    """A room's own wall may lie just inside a fogged square. It is the first that a step into that square meets."""
    grid = grid_of(cleared(map))
    for square in fog:
        for clear in (other for other in _beside(map, square) if other not in fog):
            met = grid.walls_between(clear, square)
            if first := min(met, key=lambda wall: walls.distance_to(centre(clear), wall), default=None):
                yield first.id, square


@lru_cache(maxsize=16)
def as_seen(map: BattleMap) -> BattleMap:
    """The map for players, with nothing on it that lies under the fog."""
    if not (fog := fogged(map.fog)):
        return map
    bounds = set(_bounds(map, fog))
    seen = [
        piece
        for wall in map.walls
        for piece in walls.cut(wall)
        if any((map.holds(at) and at not in fog) or (wall.id, at) in bounds for at in _squares_of(piece))
    ]
    return replace(map, walls=tuple(seen), ground=tuple(square for square in map.ground if square.at not in fog))
