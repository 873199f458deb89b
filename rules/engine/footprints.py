"""The squares that someone fills. A footprint is its north-west square and its size, in squares a side."""

from collections.abc import Iterable
from functools import lru_cache

from rules.engine.maps import Square

MAX_SIZE = 4


@lru_cache(maxsize=8192)
def footprint(at: Square, size: int) -> tuple[Square, ...]:
    """
    >>> footprint((3, 5), 2)
    ((3, 5), (4, 5), (3, 6), (4, 6))
    """
    return tuple((at[0] + across, at[1] + down) for down in range(size) for across in range(size))


def spots_over(squares: Iterable[Square], size: int) -> frozenset[Square]:
    """Everywhere that someone of this size could be, and fill any of the squares."""
    if size == 1:
        return frozenset(squares)
    return frozenset().union(*[footprint((x - size + 1, y - size + 1), size) for x, y in squares])


def nearest_square(at: Square, size: int, to: Square) -> Square:
    """The square of a footprint that is nearest to another square."""
    return min(max(to[0], at[0]), at[0] + size - 1), min(max(to[1], at[1]), at[1] + size - 1)


def nearest_squares(at: Square, size: int, other: Square, other_size: int) -> tuple[Square, Square]:
    """A square of each footprint, as near to each other as any.

    >>> nearest_squares((0, 0), 2, (5, 1), 3)
    ((1, 1), (5, 1))
    """
    own = nearest_square(at, size, other)
    return own, nearest_square(other, other_size, own)


def gap(at: Square, size: int, other: Square, other_size: int) -> int:
    """The distance in squares between the nearest squares of two footprints: 0 if they overlap."""
    across, down = other[0] - at[0], other[1] - at[1]
    return max(0, across - size + 1, down - size + 1, 1 - other_size - across, 1 - other_size - down)
