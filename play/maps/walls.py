"""Walls that curve and ignore the grid: clipping them, cutting them up and finding the one under a finger."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, dist, floor

from msgspec.structs import replace

from rules.engine.maps import Point, Wall

LINES = {"wall": {}, "door": {"door": True}, "window": {"blocks_sight": False}}
_PLACES = 3
"""Exporters' ends that should meet differ in the sixth decimal place, and sight would slip between them."""


def _along(wall: Wall, share: float) -> Point:
    (x, y), (far_x, far_y) = wall.start, wall.end
    return round(x + (far_x - x) * share, _PLACES) + 0.0, round(y + (far_y - y) * share, _PLACES) + 0.0


def middle(wall: Wall) -> Point:
    return (wall.start[0] + wall.end[0]) / 2, (wall.start[1] + wall.end[1]) / 2


def distance_to(point: Point, wall: Wall) -> float:
    (x, y), across, down = wall.start, wall.end[0] - wall.start[0], wall.end[1] - wall.start[1]
    along = min(max(((point[0] - x) * across + (point[1] - y) * down) / (across**2 + down**2 or 1), 0), 1)
    return dist(point, (x + along * across, y + along * down))


def around(walls: Iterable[Wall], start: Point, end: Point, margin: float) -> list[Wall]:
    """The walls that may reach into the block between two points, widened by a margin."""
    (left, right), (top, bottom) = ((min(pair) - margin, max(pair) + margin) for pair in zip(start, end, strict=True))
    return [
        wall
        for wall in walls
        if (wall.start[0] >= left or wall.end[0] >= left)
        and (wall.start[0] <= right or wall.end[0] <= right)
        and (wall.start[1] >= top or wall.end[1] >= top)
        and (wall.start[1] <= bottom or wall.end[1] <= bottom)
    ]


def clipped(walls: Iterable[Wall], width: int, height: int) -> Iterator[Wall]:
    """The parts that lie on a map of this size, and have a length. It is Liang and Barsky's method."""
    for wall in walls:
        first, last = 0.0, 1.0
        for start, end, side in zip(wall.start, wall.end, (width, height), strict=True):
            if start != end:
                enters, leaves = sorted((-start / (end - start), (side - start) / (end - start)))
                first, last = max(first, enters), min(last, leaves)
            elif not 0 <= round(start, _PLACES) <= side:
                last = -1
        if first < last and (ends := (_along(wall, first), _along(wall, last)))[0] != ends[1]:
            yield replace(wall, start=ends[0], end=ends[1])


def cut(wall: Wall, axes: Iterable[int] = (0, 1)) -> list[Wall]:
    """A wall in pieces, split wherever it crosses a line of the grid."""
    shares: set[float] = set()
    for axis in axes:
        start, end = wall.start[axis], wall.end[axis]
        for line in range(floor(start) + 1, ceil(end)) if start < end else range(floor(end) + 1, ceil(start)):
            shares.add((line - start) / (end - start))
    if not shares:
        return [wall] if wall.start != wall.end else []
    points = [wall.start, *[_along(wall, share) for share in sorted(shares)], wall.end]
    return [replace(wall, start=start, end=end) for start, end in pairwise(points) if start != end]


def is_freehand(wall: Wall) -> bool:
    return bool(wall.start[0] % 1 or wall.start[1] % 1 or wall.end[0] % 1 or wall.end[1] % 1)


def _axis(wall: Wall) -> int:
    """The axis that a wall mostly runs along."""
    return int(abs(wall.end[1] - wall.start[1]) > abs(wall.end[0] - wall.start[0]))


def lengths(wall: Wall) -> list[Wall]:
    """A freehand wall a square at a time. A door or a window is one thing, and stays whole."""
    return cut(wall, [_axis(wall)]) if is_freehand(wall) and wall.kind == "wall" else [wall]


def stretch_at(point: Point, walls: Sequence[Wall], reach: float) -> tuple[list[Wall], list[Wall]]:
    """The square's worth of wall nearest to a point, which on a curve is many pieces, and all the other walls."""
    near = [wall for wall in walls if distance_to(point, wall) <= 1]
    pieces = [piece for wall in near for piece in lengths(wall)]
    nearest = min(pieces, key=lambda piece: distance_to(point, piece), default=None)
    if nearest is None or distance_to(point, nearest) > reach:
        return [], list(walls)
    stretch, axis = [nearest], _axis(nearest)
    if nearest.kind == "wall" and is_freehand(nearest):
        band = floor(middle(nearest)[axis])
        alike = [one for one in pieces if (one.kind, _axis(one), floor(middle(one)[axis])) == ("wall", axis, band)]
        for piece in stretch:
            stretch += [one for one in alike if {one.start, one.end} & {piece.start, piece.end} and one not in stretch]
    broken = {wall for wall in near if any(piece in stretch for piece in lengths(wall))}
    rest = [piece for wall in walls for piece in (lengths(wall) if wall in broken else [wall])]
    return stretch, [piece for piece in rest if piece not in stretch]


def chord(stretch: Sequence[Wall]) -> tuple[Point, Point]:
    """The two ends of a stretch of wall."""
    ends = [end for end, count in Counter(end for one in stretch for end in (one.start, one.end)).items() if count == 1]
    return (ends[0], ends[1]) if len(ends) == 2 else (stretch[0].start, stretch[0].end)
