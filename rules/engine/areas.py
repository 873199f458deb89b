"""Parts of a map with clean edges. They are kept by tile, so that a small change leaves most tiles as they were."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import pyclipper

from rules.engine import shapes
from rules.engine.geometry import HEADINGS
from rules.engine.maps import MAX_SIDE, Fog, Point, Square
from rules.engine.shapes import SIDE, SPAN, UNIT, WHOLE, Ring, Shape

Tile = tuple[int, int]


class Area:
    """Never changed once made."""

    def __init__(self, tiles: Mapping[Tile, Shape]) -> None:
        self.tiles = {tile: shape for tile, shape in sorted(tiles.items()) if shape}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Area) and self.tiles == other.tiles

    def __hash__(self) -> int:
        return hash(tuple(self.tiles.items()))

    def __bool__(self) -> bool:
        return bool(self.tiles)

    def __repr__(self) -> str:
        return f"Area({self.tiles})"

    def __or__(self, other: "Area") -> "Area":
        return union((self, other))

    def __and__(self, other: "Area") -> "Area":
        shared = self.tiles.keys() & other.tiles.keys()
        return Area({tile: shapes.intersection(self.tiles[tile], other.tiles[tile]) for tile in shared})

    def __sub__(self, other: "Area") -> "Area":
        if not other:
            return self
        return Area({tile: shapes.difference(shape, other.tiles.get(tile, "")) for tile, shape in self.tiles.items()})

    def only(self, tiles: Container[Tile]) -> "Area":
        return Area({tile: shape for tile, shape in self.tiles.items() if tile in tiles})

    def holds(self, square: Square) -> bool:
        """Whether it holds the square's centre."""
        (column, x), (row, y) = divmod(square[0], SIDE), divmod(square[1], SIDE)
        return (x, y) in shapes.squares_of(self.tiles.get((column, row), ""))

    def holds_point(self, point: Point) -> bool:
        (column, x), (row, y) = divmod(point[0], SIDE), divmod(point[1], SIDE)
        return shapes.holds(self.tiles.get((int(column), int(row)), ""), x * UNIT, y * UNIT)

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset().union(*(_squares_in(tile, shape) for tile, shape in self.tiles.items()))

    def covers(self, by: int) -> dict[Tile, "Cover"]:
        """What reaches each tile, once it is grown by some units."""
        spills: dict[Tile, list[Ring]] = defaultdict(list)
        for (column, row), shape in self.tiles.items():
            for (across, down), rings in _spills(shape, by):
                if self.tiles.get(neighbour := (column + across, row + down)) != WHOLE and min(neighbour) >= 0:
                    spills[neighbour] += rings
        reached = sorted(self.tiles.keys() | spills.keys())
        return {tile: Cover(self.tiles.get(tile, ""), by, tuple(spills[tile])) for tile in reached}


class Cover(NamedTuple):
    """A tile's own shape, to be grown, and what spills into it. It changes only with what is near the tile."""

    shape: Shape
    by: int
    spills: tuple[Ring, ...]

    @property
    def rings(self) -> list[Ring]:
        """They overlap, and reach a little beyond the tile."""
        return [*shapes.grown(self.shape, self.by), *self.spills]


NOWHERE = Area({})


def union(areas: Iterable[Area]) -> Area:
    tiles = defaultdict(list)
    for area in areas:
        for tile, shape in area.tiles.items():
            tiles[tile].append(shape)
    return Area({tile: shapes.union(parts) for tile, parts in tiles.items()})


def area_of(rings: Sequence[Ring], width: int = MAX_SIDE, height: int = MAX_SIDE) -> Area:
    """As much of some polygons, in units from the map's corner, as lies on a map of that size."""
    return Area(
        {
            (column, row): shapes.shape_of(shapes.moved(inside, -column * SPAN, -row * SPAN))
            for column, strip in _strips(rings, 0, width * UNIT)
            for row, inside in _strips(strip, 1, height * UNIT)
        }
    )


def _strips(rings: Sequence[Ring], axis: int, limit: int) -> Iterator[tuple[int, list[Ring]]]:
    along = [vertex[axis] for ring in rings for vertex in ring]
    for start in range(max(min(along, default=0), 0) // SPAN * SPAN, min(max(along, default=0), limit), SPAN):
        end, far = min(start + SPAN, limit), MAX_SIDE * UNIT
        strip = shapes.box(0, start, far, end) if axis else shapes.box(start, 0, end, far)
        yield start // SPAN, shapes.clip(pyclipper.CT_INTERSECTION, rings, [strip])


@lru_cache(maxsize=32)
def whole_map(width: int, height: int) -> Area:
    return area_of([shapes.box(0, 0, width * UNIT, height * UNIT)])


@lru_cache(maxsize=32)
def fog_area(fog: Fog) -> Area:
    runs = defaultdict(list)
    for row, first, last in fog:
        for column in range(first // SIDE, last // SIDE + 1):
            left = column * SIDE
            runs[column, row // SIDE].append((row % SIDE, max(first - left, 0), min(last - left, SIDE - 1)))
    return Area({tile: _shape_of_runs(tuple(inside)) for tile, inside in runs.items()})


@lru_cache(maxsize=512)
def _shape_of_runs(runs: Fog) -> Shape:
    boxes = [shapes.box(first * UNIT, row * UNIT, (last + 1) * UNIT, (row + 1) * UNIT) for row, first, last in runs]
    return shapes.shape_of(shapes.clip(pyclipper.CT_UNION, shapes.clip(pyclipper.CT_UNION, boxes)))


@lru_cache(maxsize=512)
def _squares_in(tile: Tile, shape: Shape) -> frozenset[Square]:
    return frozenset((tile[0] * SIDE + x, tile[1] * SIDE + y) for x, y in shapes.squares_of(shape))


@lru_cache(maxsize=1024)
def _spills(shape: Shape, by: int) -> list[tuple[Tile, Sequence[Ring]]]:
    """By the way to each neighbour, and counted from that one's corner."""
    rim = shapes.clip(pyclipper.CT_DIFFERENCE, shapes.grown(shape, by), [shapes.box(by, by, SPAN - by, SPAN - by)])
    spills: list[tuple[Tile, Sequence[Ring]]] = []
    for across, down in HEADINGS.values() if rim else ():
        left, top = across * SPAN, down * SPAN
        reach = shapes.box(left - by, top - by, left + SPAN + by, top + SPAN + by)
        if inside := shapes.clip(pyclipper.CT_INTERSECTION, rim, [reach]):
            spills.append(((across, down), sorted(_from_least(ring) for ring in shapes.moved(inside, -left, -top))))
    return spills


def _from_least(ring: Ring) -> tuple[tuple[int, int], ...]:
    vertices = [(x, y) for x, y in ring]
    first = vertices.index(min(vertices))
    return *vertices[first:], *vertices[:first]
