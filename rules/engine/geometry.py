"""Distances, directions and crossings on the plane."""

from functools import lru_cache
from math import atan2, floor, pi
from typing import Literal, get_args

from rules.engine.maps import Point, Square

Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
HEADINGS: dict[Direction, Square] = dict(
    zip(DIRECTIONS, [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)], strict=True)
)
_HAIR = 1e-9


def squares_apart(a: Square, b: Square) -> int:
    """The distance in squares. A diagonal counts as one."""
    (ax, ay), (bx, by) = a, b
    across = ax - bx if ax > bx else bx - ax
    down = ay - by if ay > by else by - ay
    return across if across > down else down


@lru_cache(maxsize=4096)
def direction(origin: Square, target: Square) -> Direction:
    """The compass direction, of eight, that is nearest to the line between two squares."""
    return DIRECTIONS[round(atan2(target[0] - origin[0], origin[1] - target[1]) * 4 / pi) % 8]


@lru_cache(maxsize=4096)
def is_behind(origin: Square, facing: Direction, other: Square) -> bool:
    """Whether `other` lies 135 degrees or more from the facing. Whole numbers keep the boundary exact."""
    ahead_x, ahead_y = HEADINGS[facing]
    x, y = other[0] - origin[0], other[1] - origin[1]
    along, across = ahead_x * x + ahead_y * y, ahead_x * y - ahead_y * x
    return along < 0 and -along >= abs(across)


def square_at(point: Point) -> Square:
    return floor(point[0]), floor(point[1])


def centre(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def touches(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the segments a-b and c-d have any point in common."""
    sides = _side(a, b, c), _side(a, b, d)
    if sides != (0, 0):
        return sides[0] * sides[1] <= 0 and _side(c, d, a) * _side(c, d, b) <= 0
    # They lie along one line, and touch only if they overlap.
    return (
        all(
            min(a[axis], b[axis]) <= max(c[axis], d[axis]) + _HAIR
            and min(c[axis], d[axis]) <= max(a[axis], b[axis]) + _HAIR
            for axis in (0, 1)
        )
        and _side(c, d, a) == 0
    )


def _side(start: Point, end: Point, point: Point) -> int:
    turn = (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
    return (turn > _HAIR) - (turn < -_HAIR)
