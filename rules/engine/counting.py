"""Counting the ways in which dice come up. Every exact chance of dice is made from these."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from math import comb, inf
from operator import add
from typing import Any, TypeVar

from rules.engine.errors import Malformed

T = TypeVar("T")
Weight = TypeVar("Weight", int, float)
Ways = Counter[int]
"""Each total, and in how many ways it comes up."""


class Budget:
    """How many steps of counting may still be taken. Typed dice have a limit, and a rule's own have none."""

    def __init__(self, steps: float = inf) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Malformed("There are too many dice to work out the odds. Use fewer, or smaller ones.")


def convolve(
    one: Mapping[T, Weight], other: Mapping[Any, Weight], join: Callable[[T, Any], T] = add
) -> dict[T, Weight]:
    """What two independent throws come to together.

    >>> convolve({1: 1, 2: 1}, {1: 1, 2: 1})
    {2: 1, 3: 2, 4: 1}
    """
    both: dict[T, Weight] = {}
    for first, ways in one.items():
        for second, its_ways in other.items():
            joined = join(first, second)
            both[joined] = both.get(joined, 0) + ways * its_ways
    return both


def add_all(dice: Iterable[Ways], budget: Budget) -> Ways:
    totals = {0: 1}
    for die in dice:
        budget.spend(len(totals) * len(die))
        totals = convolve(totals, die)
    return Counter(totals)


def add_ranked(kinds: list[tuple[Ways, int]], ranks: range, budget: Budget) -> Ways:
    """The total of only some dice, by rank from the highest. `kinds` has each kind of die, and how many there are.

    It takes the faces highest first, and chooses how many of the dice that are left show each.

    >>> add_ranked([(Counter([1, 2]), 2)], range(1), Budget())
    Counter({2: 3, 1: 1})
    """
    counts = tuple(count for _, count in kinds)
    throws = {counts: Counter([0])}
    for face in sorted({face for die, _ in kinds for face in die}, reverse=True):
        for kind, (die, _) in enumerate(kinds):
            earlier, throws = throws, {}
            for left, totals in earlier.items():
                placed = sum(counts) - sum(left)
                for showing in range(left[kind] + 1 if face in die else 1):
                    budget.spend(len(totals) + 1)
                    gain = face * len(range(max(placed, ranks.start), min(placed + showing, ranks.stop)))
                    its_ways = comb(left[kind], showing) * die[face] ** showing
                    after = throws.setdefault((*left[:kind], left[kind] - showing, *left[kind + 1 :]), Counter())
                    for total, ways in totals.items():
                        after[total + gain] += ways * its_ways
    return throws[(0,) * len(kinds)]
