"""Renown, Class and money (LW-65). Sums are in hundredths of a Gold unless they are called Gold."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.common.entries import HIDDEN

Class = Literal["peasant", "serf", "freeman", "aristocrat", "noble"]
CLASSES: tuple[Class, ...] = get_args(Class)
GOLD = 100
GOLD_PER_MARK = dict(zip(CLASSES, (50, 100, 250, 500, 1000), strict=True))
"""The Gold in one Fortune Mark, by Class (HO-18)."""
MARKS_TO_RISE = dict(zip(CLASSES, (4, 6, 8, 10), strict=False))
FORTUNE_FOR_CLASS = dict(zip(CLASSES, (0, 200, 800, 2800, 7800), strict=True))
STARTING_GOLD = {1: 50, 2: 200, 3: 800, 4: 2800, 5: 7800}
"""A new character's Gold, by Renown (LW-14)."""
IMPACT_TO_RISE = {1: 4, 2: 6, 3: 8, 4: 10}
"""The Impact needed for the next Renown, by the present one (HO-17)."""


class CraftingProject(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that a character is making, and how far it has come (LW-71)."""

    name: str
    days: int
    tn: int
    item: str = ""
    """The id of the catalogue entry that the project makes, if any."""
    done: int = 0
    cost: int = 0
    """In Gold. It is the price of what is made, if that has no entry."""


class Career(Struct, frozen=True, forbid_unknown_fields=True):
    renown: Annotated[int, Meta(ge=1, le=5)] = 1
    impact: Annotated[int, Meta(ge=0, le=9999)] = 0
    station: Annotated[Class, Meta(title="Class")] = "peasant"
    marks: Annotated[int, Meta(title="Fortune Marks bought, where the campaign buys them", ge=0, le=9999)] = 0
    goods: Annotated[int, Meta(title="Gold's worth of goods that the catalogue doesn't price", ge=0, le=10**9)] = 0
    change: Annotated[int, Meta(title="Small change, in hundredths of a Gold", ge=0, le=99)] = 0
    """The hundredths of a Gold that the character has (LW-66). Whole Gold is in the purse."""
    worked: Annotated[int, HIDDEN] = 0
    """The day of the last workday."""
    searched: Annotated[int, HIDDEN] = 0
    """The day of the last search."""
    craft: Annotated[CraftingProject | None, HIDDEN] = None


def class_of(gold: int) -> Class:
    """The Class that a Fortune of this much Gold reaches (HO-18)."""
    return [station for station in CLASSES if FORTUNE_FOR_CLASS[station] <= gold][-1]


def in_gold(hundredths: int) -> str:
    """A sum in hundredths, written as Gold.

    >>> in_gold(120000), in_gold(937), in_gold(3750)
    ('1,200 G', '9.37 G', '37.50 G')
    """
    whole, change = divmod(hundredths, GOLD)
    return f"{whole:,}.{change:02} G" if change else f"{whole:,} G"
