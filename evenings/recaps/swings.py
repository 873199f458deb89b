"""Finding the roll after which a fight's chance of victory moved most, in a bounded number of simulated fights.

The largest of many noisy moves is overstated, and even a foregone fight has a largest. So cheap runs only pick
finalists, more runs pick one of those, and that one is tested once, on runs that had no part in picking it.
"""

from collections.abc import Callable
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

STRETCHES, FINALISTS, HALVINGS, POINTS = 48, 6, 6, 16
MOST_ROLLS = STRETCHES * 2**HALVINGS
SCREENING_RUNS, FINAL_RUNS, CONFIRMING_RUNS, CHART_RUNS = 80, 300, 800, 200
MOST_RUNS = (
    2 * (STRETCHES + FINALISTS * HALVINGS) * SCREENING_RUNS
    + 2 * FINALISTS * FINAL_RUNS
    + 2 * CONFIRMING_RUNS
    + (POINTS + 1) * CHART_RUNS
)
STANDARD_ERRORS = 3
"""Noise goes this far the same way once in 740 times."""
LEAST_MOVE = 0.1
"""A smaller move may be real, but has turned nothing."""
_PICKING_SEED, _FRESH_SEED = 1, 2


class Moment(NamedTuple):
    roll: int
    is_after: bool


Chance = Callable[[Moment, int, int], float]
"""The share of fights that the party wins from a moment, given a seed and a number of runs."""


class Swing(NamedTuple):
    roll: int
    before: float
    after: float
    earlier: list[float]
    later: list[float]
    """The chance at some other moments, for a chart."""


def is_beyond_noise(before: float, after: float, runs: int) -> bool:
    """
    >>> is_beyond_noise(0.5, 0.62, 800), is_beyond_noise(0.5, 0.62, 80), is_beyond_noise(0.96, 1, 800)
    (True, False, False)
    """
    pooled, move = (before + after) / 2, abs(after - before)
    return move >= LEAST_MOVE and move > STANDARD_ERRORS * sqrt(2 * pooled * (1 - pooled) / runs)


def split(rolls: range, parts: int) -> list[range]:
    """
    >>> split(range(5), 2), split(range(2), 5)
    ([range(0, 2), range(2, 5)], [range(0, 1), range(1, 2)])
    """
    edges = sorted({len(rolls) * part // parts for part in range(parts + 1)})
    return [rolls[start:stop] for start, stop in pairwise(edges)]


def find_swing(
    count: int, chance: Chance, is_roll: Callable[[int], bool], report: Callable[[float], None] = lambda done: None
) -> Swing | None:
    """Of `count` rolls, at most `MOST_ROLLS`. `is_roll` has the last word on whether one may be named."""

    def move(rolls: range, runs: int = SCREENING_RUNS) -> float:
        before = chance(Moment(rolls[0], False), _PICKING_SEED, runs)
        return chance(Moment(rolls[-1], True), _PICKING_SEED, runs) - before

    def narrowed(rolls: range) -> range:
        while len(rolls) > 1:
            rolls = max(split(rolls, 2), key=lambda half: abs(move(half)))
        return rolls

    stretches = [one for one in split(range(count), STRETCHES) if len(one) > 1 or is_roll(one[0])]
    moves = {}
    for place, stretch in enumerate(stretches):
        moves[stretch] = abs(move(stretch))
        report(0.4 * place / len(stretches))
    largest = sorted(moves, key=lambda stretch: -moves[stretch])[:FINALISTS]
    finals = {}
    for place, stretch in enumerate(one for one in largest if moves[one] >= LEAST_MOVE / 2):
        if is_roll((single := narrowed(stretch))[0]):
            finals[single[0]] = move(single, FINAL_RUNS)
        report(0.4 + 0.3 * place / FINALISTS)
    if not finals:
        return None
    roll = max(finals, key=lambda roll: abs(finals[roll]))
    before, after = (chance(Moment(roll, is_after), _FRESH_SEED, CONFIRMING_RUNS) for is_after in (False, True))
    if (after - before) * finals[roll] <= 0 or not is_beyond_noise(before, after, CONFIRMING_RUNS):
        return None
    report(0.85)
    ends = [Moment(stretch[-1], True) for stretch in split(range(count), POINTS)]
    others = {one: chance(one, _PICKING_SEED, CHART_RUNS) for one in [Moment(0, False), *ends] if one.roll != roll}
    earlier = [share for moment, share in others.items() if moment.roll < roll]
    return Swing(roll, before, after, earlier, [share for moment, share in others.items() if moment.roll > roll])
