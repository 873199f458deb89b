"""The ladder of dice, and the four effects that bend it (MA-2 to MA-4)."""

from collections.abc import Collection
from functools import cache
from typing import Literal

from rules.engine.pool import Pool

Effect = Literal["dominance", "impotence", "superiority", "inferiority"]
LADDER: tuple[tuple[int, ...], ...] = (
    (),
    *[(size,) for size in (2, 3, 4, 6, 8, 10, 12)],
    *[(size,) * count for count in (2, 4) for size in (6, 8, 10, 12)],
)
NAMES = ["1" if not dice else f"{len(dice) if dice[1:] else ''}d{dice[0]}" for dice in LADDER]
STEPS = {name: step for step, name in enumerate(NAMES)}


def on_ladder(step: int) -> int:
    return max(0, min(step, len(LADDER) - 1))


def shift(effects: Collection[str]) -> int:
    return ("dominance" in effects) - ("impotence" in effects)


def exploding_faces(effects: Collection[str]) -> int:
    """MA-3, MA-4."""
    return 1 + ("superiority" in effects) - ("inferiority" in effects)


@cache
def pool(step: int, explodes: int = 0, spare: bool = False) -> Pool:
    """With `spare`, one more die is rolled and the lowest dropped.

    >>> str(pool(9, 1)), str(pool(-1))
    ('2d8!', '1')
    """
    sizes = LADDER[on_ladder(step)]
    if not sizes:
        return Pool((), flat=1)
    return Pool(sizes + sizes[:spare], explodes, spare)


@cache
def pair(one: int, other: int) -> Pool:
    """The dice of a trial."""
    first, second = pool(one), pool(other)
    return Pool(first.sizes + second.sizes, flat=first.flat + second.flat)


def average(step: int) -> int:
    return max(1, sum(size + 1 for size in LADDER[on_ladder(step)]) // 2)
