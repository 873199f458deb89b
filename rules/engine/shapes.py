"""Polygons within one tile, each set of them written as a short string.

A string is small to store, and quick to hash and compare, so every operation can be cached by its operands.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist
from string import ascii_letters, digits

import pyclipper

SIDE = 10
"""Squares along a tile."""
UNIT = 400
"""Whole-number coordinates along a square."""
SPAN = SIDE * UNIT
HAIR = 5
"""More than rounding ever moves an edge."""

Vertex = Sequence[int]
Ring = Sequence[Vertex]
Shape = str
"""Rings with a space between, and four characters for each vertex, counted from the tile's north-west corner."""

_DIGITS = digits + ascii_letters + "-_"
_NUMBERS = {_DIGITS[number // 64] + _DIGITS[number % 64]: number for number in range(SPAN + 1)}
_IN_ORDER = list(_NUMBERS)
# Clipping can round a vertex to just outside the tile.
_PAIRS = {number: _IN_ORDER[min(max(number, 0), SPAN)] for number in range(-UNIT, SPAN + UNIT)}


def box(left: int, top: int, right: int, bottom: int) -> Ring:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def shape_of(rings: Iterable[Ring]) -> Shape:
    """The same rings give the same string, in whatever order they come."""
    words = []
    for ring in rings:
        vertices = [_PAIRS[x] + _PAIRS[y] for x, y in ring]
        first = vertices.index(min(vertices))
        words.append("".join(vertices[first:] + vertices[:first]))
    return " ".join(sorted(words))


TILE = box(0, 0, SPAN, SPAN)
WHOLE = shape_of([TILE])


@lru_cache(maxsize=512)
def rings_of(shape: Shape) -> tuple[Ring, ...]:
    """A hole winds the other way, so either of SVG's fill rules draws them."""
    return tuple(
        [(_NUMBERS[word[at : at + 2]], _NUMBERS[word[at + 2 : at + 4]]) for at in range(0, len(word), 4)]
        for word in shape.split()
    )


def clip(operation: int, subject: Sequence[Ring], other: Sequence[Ring] = ()) -> list[Ring]:
    clipper = pyclipper.Pyclipper()
    for rings, role in ((subject, pyclipper.PT_SUBJECT), (other, pyclipper.PT_CLIP)):
        try:
            clipper.AddPaths(rings, role)
        except pyclipper.ClipperException:  # None of them has any area.
            if role == pyclipper.PT_SUBJECT or operation == pyclipper.CT_INTERSECTION:
                return []
    result: list[Ring] = clipper.Execute(operation, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO)
    return result


def offset(rings: Sequence[Ring], by: float) -> list[Ring]:
    """Grown, or shrunk if `by` is negative."""
    offsetter = pyclipper.PyclipperOffset()
    offsetter.AddPaths(rings, pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
    result: list[Ring] = offsetter.Execute(by)
    return result


def moved(rings: Iterable[Ring], across: int, down: int) -> list[Ring]:
    return [[(x + across, y + down) for x, y in ring] for ring in rings]


def without_slivers(rings: Iterable[Ring]) -> list[Ring]:
    """Rounding leaves cracks and splinters wherever two edges nearly agree."""
    return [ring for ring in rings if not _is_sliver(ring)]


def _is_sliver(ring: Ring) -> bool:
    area = abs(pyclipper.Area(ring))
    return bool(area < UNIT**2 and area < sum(map(dist, ring, [*ring[1:], ring[0]])))


def union(shapes: Iterable[Shape]) -> Shape:
    distinct = frozenset(shapes) - {""}
    return WHOLE if WHOLE in distinct else _union(distinct) if len(distinct) > 1 else next(iter(distinct), "")


@lru_cache(maxsize=2048)
def _union(shapes: frozenset[Shape]) -> Shape:
    rings = [ring for shape in sorted(shapes) for ring in rings_of(shape)]
    return shape_of(without_slivers(clip(pyclipper.CT_UNION, rings)))


@lru_cache(maxsize=2048)
def intersection(one: Shape, other: Shape) -> Shape:
    if WHOLE in (one, other):
        return other if one == WHOLE else one
    return shape_of(without_slivers(clip(pyclipper.CT_INTERSECTION, rings_of(one), rings_of(other))))


@lru_cache(maxsize=2048)
def difference(one: Shape, other: Shape) -> Shape:
    if other in (one, WHOLE):
        return ""
    return shape_of(without_slivers(clip(pyclipper.CT_DIFFERENCE, rings_of(one), rings_of(other)))) if other else one


@lru_cache(maxsize=512)
def grown(shape: Shape, by: int) -> Sequence[Ring]:
    """These may reach beyond the tile."""
    return offset(rings_of(shape), by)


def holds(shape: Shape, x: float, y: float) -> bool:
    """Its edges count, give or take the rounding."""
    return any(left - 2 <= x <= right + 2 for left, right in _runs(shape, min(round(y), SPAN - 1)))


@lru_cache(maxsize=2048)
def squares_of(shape: Shape) -> frozenset[tuple[int, int]]:
    """Those of the tile whose centres it holds."""
    return frozenset(
        (column, row)
        for row in range(SIDE)
        for left, right in _runs(shape, row * UNIT + UNIT // 2)
        for column in range(ceil((left - 2) / UNIT - 0.5), int((right + 2) / UNIT + 0.5))
    )


def _runs(shape: Shape, y: int) -> list[tuple[float, float]]:
    """The stretches of a level line that lie inside."""
    crossings = sorted(
        ax + (bx - ax) * (y - ay) / (by - ay)
        for ring in rings_of(shape)
        for (ax, ay), (bx, by) in pairwise([*ring, ring[0]])
        if (ay > y) != (by > y)
    )
    return list(zip(crossings[::2], crossings[1::2], strict=True))
