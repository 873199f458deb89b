"""The ladder of dice, and the four effects that change a roll on it (MA-2 to MA-4)."""

from collections.abc import Collection
from functools import cache
from typing import Literal

from rules.engine.pool import Pool

DiceEffect = Literal["dominance", "impotence", "superiority", "inferiority"]
LADDER: tuple[tuple[int, ...], ...] = (
    (),
    *[(size,) for size in (2, 3, 4, 6, 8, 10, 12)],
    *[(size,) * count for count in (2, 4) for size in (6, 8, 10, 12)],
)
TOP_STEP = len(LADDER) - 1
DIE_NAMES = ["1" if not dice else f"{len(dice) if dice[1:] else ''}d{dice[0]}" for dice in LADDER]
STEP_OF_DIE = {name: step for step, name in enumerate(DIE_NAMES)}


def clamp_step(step: int) -> int:
    return max(0, min(step, TOP_STEP))


def step_shift(effects: Collection[str]) -> int:
    """The steps that Dominance and Impotence move a roll up or down the ladder."""
    return ("dominance" in effects) - ("impotence" in effects)


def exploding_faces(effects: Collection[str]) -> int:
    """How many of a die's top faces explode (MA-3, MA-4)."""
    return 1 + ("superiority" in effects) - ("inferiority" in effects)


@cache
def pool(step: int, explodes: int = 0, spare: bool = False) -> Pool:
    """The dice at a step of the ladder. With `spare`, one more die is rolled and the lowest dropped.

    >>> str(pool(9, 1)), str(pool(-1))
    ('2d8!', '1')
    """
    sizes = LADDER[clamp_step(step)]
    if not sizes:
        return Pool((), flat=1)
    return Pool(sizes + sizes[:spare], explodes, spare)


@cache
def trial_pool(first_step: int, second_step: int) -> Pool:
    """The dice of a trial: those of two steps, added together."""
    first, second = pool(first_step), pool(second_step)
    return Pool(first.sizes + second.sizes, flat=first.flat + second.flat)


def average(step: int) -> int:
    return max(1, sum(size + 1 for size in LADDER[clamp_step(step)]) // 2)
