"""As much of each wall as lies in or along an area, and nothing of what lies behind it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist, floor

import pyclipper

from rules.engine.areas import Area, Tile, grown_into
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap, Point, Wall
from rules.engine.shapes import HAIR, SIDE, SPAN, UNIT, WHOLE, Ring, Shape

_Line = tuple[tuple[int, int], tuple[int, int]]
_STUB = 4 * HAIR
"""A wall that meets a seen one from behind pokes no further than this into the margin."""


def walls_in(map: BattleMap, area: Area) -> dict[Tile, tuple[Wall, ...]]:
    """By tile. A door comes whole, with its id. Other walls are cut, have no ids, and are in order of position."""
    tiles = _tiles_of(grid_of(map).layout.map)
    seen = {tile: tiles[tile].within(area.around(tile)) for tile in area.tiles_nearby() if tile in tiles}
    doors = defaultdict(list)
    for door in doors_in(map, area):
        doors[_tile_of(door.start, door.end)].append(door)
    both = {tile: (*seen.get(tile, ()), *doors.get(tile, ())) for tile in sorted(seen.keys() | doors.keys())}
    return {tile: walls for tile, walls in both.items() if walls}


def doors_in(map: BattleMap, area: Area) -> list[Wall]:
    """Those of which any part is in or along the area."""
    tiles = _tiles_of(grid_of(map).layout.map)
    near = [tile for tile in area.tiles_nearby() if tile in tiles and tiles[tile].doors]
    return list(dict.fromkeys(door for tile in near for door in tiles[tile].doors_within(area.around(tile))))


class _TileWalls:
    def __init__(self, tile: Tile) -> None:
        self.left, self.top = tile[0] * SPAN, tile[1] * SPAN
        self.lines: dict[tuple[bool, bool], list[_Line]] = defaultdict(list)
        """By whether they block feet and sight."""
        self.doors: list[tuple[Wall, _Line]] = []
        self.within = lru_cache(maxsize=8)(self._within)
        self.doors_within = lru_cache(maxsize=8)(self._doors_within)

    def add(self, wall: Wall, start: Point, end: Point) -> None:
        one = round(start[0] * UNIT) - self.left, round(start[1] * UNIT) - self.top
        other = round(end[0] * UNIT) - self.left, round(end[1] * UNIT) - self.top
        if one == other:
            return
        line = (one, other) if one < other else (other, one)
        if wall.door:
            self.doors.append((wall, line))
        else:
            self.lines[wall.blocks_feet, wall.blocks_sight].append(line)

    def _within(self, around: tuple[Shape, ...]) -> tuple[Wall, ...]:
        rings = grown_into(around, HAIR)
        return tuple(
            Wall("", self._point(start), self._point(end), *kind)
            for kind, lines in sorted(self.lines.items())
            for start, end in _inside(lines, rings, around[4] == WHOLE)
        )

    def _doors_within(self, around: tuple[Shape, ...]) -> list[Wall]:
        rings = grown_into(around, HAIR)
        return [door for door, line in self.doors if _inside([line], rings, around[4] == WHOLE)]

    def _point(self, vertex: Sequence[int]) -> Point:
        return (vertex[0] + self.left) / UNIT, (vertex[1] + self.top) / UNIT


def _inside(lines: list[_Line], rings: list[Ring], is_whole: bool) -> list[_Line]:
    if is_whole or not rings:
        return sorted(lines) if rings else []
    clipper = pyclipper.Pyclipper()
    clipper.AddPaths(lines, pyclipper.PT_SUBJECT, False)
    clipper.AddPaths(rings, pyclipper.PT_CLIP)
    tree = clipper.Execute2(pyclipper.CT_INTERSECTION, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO)
    ends = [(tuple(path[0]), tuple(path[-1])) for path in pyclipper.OpenPathsFromPolyTree(tree)]
    pieces, uncut = [(min(pair), max(pair)) for pair in ends], set(lines)
    return sorted(piece for piece in pieces if piece in uncut or dist(*piece) > _STUB)


@lru_cache(maxsize=8)
def _tiles_of(map: BattleMap) -> dict[Tile, _TileWalls]:
    tiles: dict[Tile, _TileWalls] = {}
    for wall in map.walls:
        for start, end in _cut_at_tiles(wall.start, wall.end):
            tile = _tile_of(start, end)
            (tiles.get(tile) or tiles.setdefault(tile, _TileWalls(tile))).add(wall, start, end)
    return tiles


def _tile_of(start: Point, end: Point) -> Tile:
    return max(floor((start[0] + end[0]) / 2 / SIDE), 0), max(floor((start[1] + end[1]) / 2 / SIDE), 0)


def _cut_at_tiles(start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
    (x, y), (far_x, far_y) = start, end
    if x // SIDE == far_x // SIDE and y // SIDE == far_y // SIDE:
        return iter([(start, end)])
    shares = {
        (line * SIDE - one) / (other - one)
        for one, other in ((x, far_x), (y, far_y))
        if one != other
        for line in range(floor(min(one, other) / SIDE) + 1, floor(max(one, other) / SIDE) + 1)
    }
    return pairwise((x + (far_x - x) * share, y + (far_y - y) * share) for share in sorted(shares | {0, 1}))
