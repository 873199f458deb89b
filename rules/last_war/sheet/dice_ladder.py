"""The five sizes of die (LW-6)."""

from typing import Annotated

from msgspec import Meta

SIZES = (4, 6, 8, 10, 12)
RARITIES = ("Common", "Uncommon", "Rare", "Venerated", "Exalted")
Die = Annotated[int, Meta(ge=4, le=12, multiple_of=2, extra={"choices": {size: f"d{size}" for size in SIZES}})]
Tier = Annotated[int, Meta(ge=1, le=5)]


def tier_of(size: int) -> int:
    return size // 2 - 1


def step_die(size: int, steps: int) -> tuple[int, int]:
    """The size of die that some steps lead to, and 1 or -1 if they ran off an end of the ladder.

    >>> step_die(8, 2), step_die(8, 3), step_die(6, -4)
    ((12, 0), (12, 1), (4, -1))
    """
    wanted = size + 2 * steps
    landed = min(max(wanted, SIZES[0]), SIZES[-1])
    return landed, (wanted > landed) - (wanted < landed)
