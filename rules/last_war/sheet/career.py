"""Renown, Class and money (LW-65). Sums are in hundredths of a Gold unless they are called Gold."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.common.entries import HIDDEN

Class = Literal["peasant", "serf", "freeman", "aristocrat", "noble"]
CLASSES: tuple[Class, ...] = get_args(Class)
GOLD = 100
MARK = dict(zip(CLASSES, (50, 100, 250, 500, 1000), strict=True))
"""HO-18: the Gold in one Fortune Mark."""
MARKS_TO_RISE = dict(zip(CLASSES, (4, 6, 8, 10), strict=False))
BEGINS_AT = dict(zip(CLASSES, (0, 200, 800, 2800, 7800), strict=True))
STARTING_GOLD = {1: 50, 2: 200, 3: 800, 4: 2800, 5: 7800}
"""LW-14, by Renown."""
IMPACT_TO_RISE = {1: 4, 2: 6, 3: 8, 4: 10}
"""HO-17."""


class Craft(Struct, frozen=True, forbid_unknown_fields=True):
    """LW-71: a crafting project."""

    name: str
    days: int
    tn: int
    item: str = ""
    """The catalogue entry that it makes, if any."""
    done: int = 0


class Career(Struct, frozen=True, forbid_unknown_fields=True):
    renown: Annotated[int, Meta(ge=1, le=5)] = 1
    impact: Annotated[int, Meta(ge=0, le=9999)] = 0
    station: Annotated[Class, Meta(title="Class")] = "peasant"
    marks: Annotated[int, Meta(title="Fortune Marks bought, where the campaign buys them", ge=0, le=9999)] = 0
    goods: Annotated[int, Meta(title="Gold's worth of goods that the catalogue doesn't price", ge=0, le=10**9)] = 0
    change: Annotated[int, Meta(title="Small change, in hundredths of a Gold", ge=0, le=99)] = 0
    """LW-66. Whole Gold is in the character's purse."""
    worked: Annotated[int, HIDDEN] = 0
    """The day of the last workday."""
    searched: Annotated[int, HIDDEN] = 0
    """The day of the last search."""
    craft: Annotated[Craft | None, HIDDEN] = None


def class_of(gold: int) -> Class:
    """HO-18: the Class that a Fortune of this much Gold reaches."""
    return [station for station in CLASSES if BEGINS_AT[station] <= gold][-1]


def in_gold(hundredths: int) -> str:
    """
    >>> in_gold(120000), in_gold(937), in_gold(3750)
    ('1,200 G', '9.37 G', '37.50 G')
    """
    whole, change = divmod(hundredths, GOLD)
    return f"{whole:,}.{change:02} G" if change else f"{whole:,} G"
