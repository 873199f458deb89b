"""What many runs of a delve add up to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean, median_low
from typing import NamedTuple

from rules.common.delves.playing import Run
from rules.common.forecast_stats import ForecastStats, Proportion

HEADLINES = ("Any death", "Victory", "Anyone falls")
"""What a rest is judged by, the weightiest first."""


class LegStats:
    """The way to one group, over the runs that got so far."""

    def __init__(self, runs: Sequence[Run], stop: int, heroes: dict[str, str]) -> None:
        self.stop, self.legs = stop, [run.legs[stop] for run in runs if len(run.legs) > stop]
        self.reached = Proportion(len(self.legs), len(runs))
        self.cost = ForecastStats([leg.cost for leg in self.legs], heroes)

    @cached_property
    def arrival(self) -> list[tuple[str, int, int | None]]:
        """Each figure's median: a pool is the whole party's, with what it is out of, and a count is the highest."""
        values: dict[str, list[int]] = defaultdict(lambda: [0] * len(self.legs))
        maxima: dict[str, list[int]] = defaultdict(lambda: [0] * len(self.legs))
        for run, leg in enumerate(self.legs):
            for label, value, maximum in (meter for meters in leg.arrival.values() for meter in meters):
                values[label][run] = values[label][run] + value if maximum else max(values[label][run], value)
                maxima[label][run] += maximum or 0
        return [(label, median_low(values[label]), median_low(maxima[label]) or None) for label in values]

    @property
    def standing(self) -> int:
        return median_low(leg.standing for leg in self.legs)

    @property
    def supplies_used(self) -> float:
        return fmean(leg.supplies_used for leg in self.legs)

    @property
    def rest_refused(self) -> Proportion:
        return Proportion(sum(leg.was_rest_refused for leg in self.legs), len(self.legs))

    @property
    def fought(self) -> dict[int, Proportion]:
        """How often each group is fought here."""
        times = Counter(group for leg in self.legs for group in leg.fought)
        return {group: Proportion(times[group], len(self.legs)) for group in sorted(times)}


class Change(NamedTuple):
    """A headline figure that differs beyond chance between two ways of resting."""

    title: str
    without: Proportion
    rested: Proportion

    @property
    def is_for_the_better(self) -> bool:
        return (self.rested.value > self.without.value) == (self.title == "Victory")


def whole(runs: Sequence[Run], heroes: dict[str, str]) -> ForecastStats:
    return ForecastStats([run.whole for run in runs], heroes)


def change_from_resting(
    without: Sequence[Run], rested: Sequence[Run], heroes: dict[str, str], skipping: int = 0
) -> Change | None:
    """The weightiest figure that resting changes, if any. The first `skipping` runs are no evidence of it."""
    pairs = min(len(without), len(rested))
    if pairs <= skipping:
        return None
    differences = whole(without[skipping:pairs], heroes).differences(whole(rested[skipping:pairs], heroes))
    for title in HEADLINES:
        # With three figures to choose from, only the stricter test keeps a false claim rarer than one in twenty.
        if differences[title].is_beyond_chance(is_final=False):
            return Change(title, *(whole(runs[:pairs], heroes).headline[title] for runs in (without, rested)))
    return None


def badness(runs: Sequence[Run], heroes: dict[str, str]) -> tuple[float, ...]:
    """Lower is better."""
    stats = whole(runs, heroes)
    death, victory, fall = (stats.headline[title].value for title in HEADLINES)
    return death - victory, fall, stats.mean_loss
