"""Exact chances, found by running a rule's own arithmetic over every outcome."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from typing import Any, NamedTuple, TypeVar

from rules.engine.counting import convolve
from rules.engine.rolls import Roll, Rolled, Source, add_up

T = TypeVar("T")
Spread = dict[int, float]


def chances(judge: Callable[..., T], *rolls: Roll, totals_only: bool = False) -> dict[T, Fraction]:
    """The chance of each thing that `judge` can return, given one result for each roll.

    If it never looks at single faces, `totals_only` spares it the throws that add up alike.

    >>> from rules.engine.dice import Dice
    >>> chances(lambda rolled: rolled.total > 9, Roll("ada", "check", "Check", Dice(2, 6)))[True]
    Fraction(1, 6)
    """
    results = [_results(roll, totals_only) for roll in rolls]
    tally: Counter[T] = Counter()
    for throw in product(*results):
        tally[judge(*[rolled for rolled, _ in throw])] += prod([ways for _, ways in throw])
    total = tally.total()
    return {verdict: Fraction(ways, total) for verdict, ways in tally.items()}


def _results(roll: Roll, totals_only: bool) -> list[tuple[Rolled, int]]:
    results: dict[object, tuple[Rolled, int]] = {}
    for faces, ways in roll.source.outcomes().items():
        rolled = roll.showing(faces)
        key = rolled.raw if totals_only else faces
        results[key] = rolled, ways + (results[key][1] if key in results else 0)
    return list(results.values())


def chance(happens: Callable[..., bool], *rolls: Roll) -> Fraction:
    return chances(happens, *rolls).get(True, Fraction(0))


def totals(*rolls: Roll) -> Spread:
    """The chance of each total of these rolls added together. For big pools this is far quicker than `chances`."""
    bonus = sum(add_up(roll.modifiers) for roll in rolls)
    return {total + bonus: share for total, share in _added(*[roll.source for roll in rolls]).items()}


@lru_cache(maxsize=2048)
def _added(*sources: Source) -> Spread:
    if len(sources) != 1:
        return convolve(_added(*sources[:-1]), _added(sources[-1])) if sources else {0: 1.0}
    tally = sources[0].ways()
    everything = tally.total()
    return {total: ways / everything for total, ways in tally.items()}


class Total(NamedTuple):
    """Some rolls added together, whoever makes them, so that like dice share their odds."""

    sources: tuple[Source, ...]
    bonus: int

    @classmethod
    def of(cls, *rolls: Roll) -> "Total":
        return cls(tuple(roll.source for roll in rolls), sum(add_up(roll.modifiers) for roll in rolls))


@lru_cache(maxsize=8192)
def chance_to_exceed(one: Total, other: Total) -> float:
    """The chance that one total is more than the other.

    >>> from rules.engine.dice import Dice
    >>> round(36 * chance_to_exceed(Total((Dice(1, 6),), 1), Total((Dice(1, 6),), 0)))
    21
    """
    others, lead = _added(*other.sources), one.bonus - other.bonus
    in_order = sorted(others)
    below = [0.0, *accumulate(others[total] for total in in_order)]
    return sum(share * below[bisect_left(in_order, total + lead)] for total, share in _added(*one.sources).items())


def over(judge: Callable[..., T], *spreads: Mapping[Any, float]) -> dict[T, float]:
    """The chance of each thing that `judge` can return, given one figure from each spread."""
    tally: dict[T, float] = defaultdict(float)
    for figures, shares in zip(product(*spreads), product(*[spread.values() for spread in spreads]), strict=True):
        tally[judge(*figures)] += prod(shares)
    return dict(tally)


def percent(share: Fraction | float) -> str:
    """A chance in whole percent, never rounded to a certainty that it isn't."""
    whole = round(share * 100)
    if whole == 0 and share > 0:
        return "<1%"
    if whole == 100 and share < 1 - 1e-12:
        return ">99%"
    return f"{whole}%"
