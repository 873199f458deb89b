"""As much of each wall as lies in or along an area, and nothing of what lies behind it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Set
from functools import cached_property, lru_cache
from itertools import pairwise
from math import dist, floor
from weakref import WeakKeyDictionary

import pyclipper

from rules.engine.areas import Area, Cover, Tile
from rules.engine.grid import grid_of
from rules.engine.layout import Layout
from rules.engine.maps import BattleMap, Point, Wall
from rules.engine.shapes import HAIR, SIDE, SPAN, UNIT, WHOLE

_Line = tuple[tuple[int, int], tuple[int, int]]
"""In units from a tile's corner, with the lesser end first."""
_GRAIN = 8
"""A cut end is rounded to this, since light stops a little short of a corner."""
_STUB = 4 * HAIR
"""A wall that meets a seen one from behind pokes no further than this into the margin."""


def walls_in(map: BattleMap, area: Area) -> dict[Tile, tuple[Wall, ...]]:
    """By tile. A door comes whole, with its id. Other walls are cut, have no ids, and are in order of position."""
    tiles = _tiles_of(map, are_doors=False)
    seen = {tile: tiles[tile].walls_in(cover) for tile, cover in area.covers(HAIR).items() if tile in tiles}
    for door in doors_in(map, area):
        tile = _tile_of(door.start, door.end)
        seen[tile] = (*seen.get(tile, ()), door)
    return {tile: seen[tile] for tile in sorted(seen) if seen[tile]}


def doors_in(map: BattleMap, area: Area, among: Set[str] | None = None) -> list[Wall]:
    """Those of which any part is in or along the area."""
    tiles = {
        tile: walls
        for tile, walls in _tiles_of(map, are_doors=True).items()
        if any(among is None or door.id in among for door, _, _ in walls.walls)
    }
    near = {(x + across, y + down) for x, y in tiles for across in (-1, 0, 1) for down in (-1, 0, 1)}
    covers = area.only(near).covers(HAIR)
    found = (door for tile, cover in covers.items() if tile in tiles for door in tiles[tile].doors_in(cover))
    return list(dict.fromkeys(door for door in found if among is None or door.id in among))


class _TileWalls:
    """One tile's doors, or its other walls."""

    def __init__(self, tile: Tile) -> None:
        self._left, self._top = tile[0] * SPAN, tile[1] * SPAN
        self.walls: list[tuple[Wall, Point, Point]] = []
        """Each with the ends of its part in this tile."""
        self.walls_in = lru_cache(maxsize=12)(self._walls_in)
        self.doors_in = lru_cache(maxsize=12)(self._doors_in)

    @cached_property
    def _kinds(self) -> dict[tuple[bool, bool], dict[_Line, Wall]]:
        """By whether they block feet and sight."""
        lines = defaultdict(list)
        for wall, start, end in self.walls:
            lines[wall.blocks_feet, wall.blocks_sight].append(self._line(start, end))
        return {
            kind: {line: self._wall(line, kind) for line in lines[kind] if line[0] != line[1]} for kind in sorted(lines)
        }

    def _walls_in(self, cover: Cover) -> tuple[Wall, ...]:
        return tuple(
            whole.get(line) or self._wall(line, kind)
            for kind, whole in self._kinds.items()
            for line in _inside(whole, cover)
        )

    def _doors_in(self, cover: Cover) -> list[Wall]:
        return [door for door, start, end in self.walls if _inside([self._line(start, end)], cover)]

    def _line(self, start: Point, end: Point) -> _Line:
        one = round(start[0] * UNIT) - self._left, round(start[1] * UNIT) - self._top
        other = round(end[0] * UNIT) - self._left, round(end[1] * UNIT) - self._top
        return (one, other) if one < other else (other, one)

    def _wall(self, line: _Line, kind: tuple[bool, bool]) -> Wall:
        start, end = (((x + self._left) / UNIT, (y + self._top) / UNIT) for x, y in line)
        return Wall("", start, end, *kind)


def _inside(lines: Collection[_Line], cover: Cover) -> list[_Line]:
    if cover.shape == WHOLE or not lines:
        return sorted(lines)
    if not (rings := cover.rings):
        return []
    clipper = pyclipper.Pyclipper()
    clipper.AddPaths(rings, pyclipper.PT_CLIP)
    left, top, right, bottom = clipper.GetBounds()
    near = [
        line
        for line in lines
        if line[0] != line[1]
        and line[1][0] >= left
        and line[0][0] <= right
        and (line[0][1] >= top or line[1][1] >= top)
        and (line[0][1] <= bottom or line[1][1] <= bottom)
    ]
    if not near:
        return []
    clipper.AddPaths(near, pyclipper.PT_SUBJECT, False)
    tree = clipper.Execute2(pyclipper.CT_INTERSECTION, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO)
    ends = [(tuple(node.Contour[0]), tuple(node.Contour[-1])) for node in tree.Childs]
    pieces = [(one, other) if one < other else (other, one) for one, other in ends]
    whole = {end for line in near for end in line}
    return sorted(
        (one if one in whole else _drawn_back(one, other), other if other in whole else _drawn_back(other, one))
        for one, other in pieces
        if (one, other) in lines or dist(one, other) > _STUB
    )


def _drawn_back(cut: tuple[int, int], other: tuple[int, int]) -> tuple[int, int]:
    """Out of the margin, so that a wall which runs on unseen looks like one that ends there."""
    share = HAIR / dist(cut, other)
    x, y = (round((a + (b - a) * share) / _GRAIN) * _GRAIN if a != b else a for a, b in zip(cut, other, strict=True))
    return x, y


_tiles: WeakKeyDictionary[Layout, dict[bool, dict[Tile, _TileWalls]]] = WeakKeyDictionary()


def _tiles_of(map: BattleMap, are_doors: bool) -> dict[Tile, _TileWalls]:
    both = _tiles.setdefault(grid_of(map).layout, {})
    if are_doors not in both:
        tiles: dict[Tile, _TileWalls] = {}
        for wall in (wall for wall in map.walls if wall.door == are_doors):
            for start, end in _cut_at_tiles(wall.start, wall.end):
                tile = _tile_of(start, end)
                (tiles.get(tile) or tiles.setdefault(tile, _TileWalls(tile))).walls.append((wall, start, end))
        both[are_doors] = tiles
    return both[are_doors]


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
