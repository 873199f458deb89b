"""Forecasting a delve: as the GM has planned it, without its rests, and with the one more rest that helps most."""

from typing import Any

from encounters.forecasts import simulations
from encounters.forecasts.jobs import SLICE, Job, in_a_worker
from rules.common.delves.playing import Run
from rules.common.delves.stats import LegStats, badness

RUNS, TRIAL_RUNS = 400, 60
"""Of each way of resting that is reported, and of each that is only tried."""
MOST_TRIED = 4
"""Places for one more rest."""
Rests = tuple[str, ...]


class DelveJob(Job):
    FINDINGS = ("runs", "best", "progress")

    def __init__(self, heroes: dict[str, str], delve: bytes, rests: Rests, trying: str) -> None:
        super().__init__()
        self.delve, self.heroes, self.rests, self.trying = delve, heroes, rests, trying
        self.runs: dict[Rests, list[Run]] = {rests: []}
        self.best: int | None = None
        """The group before which one more rest did best in trials."""
        self.progress = 0.0

    @property
    def unrested(self) -> Rests:
        return ("",) * len(self.rests)

    def with_rest(self, stop: int) -> Rests:
        return (*self.rests[:stop], self.trying, *self.rests[stop + 1 :])

    def work(self) -> None:
        self._play([self.rests], TRIAL_RUNS, until=0.1)
        self._play([self.with_rest(stop) for stop in self._worth_trying()], TRIAL_RUNS, until=0.3)
        self.best = min(
            self._worth_trying(), key=lambda stop: badness(self.runs[self.with_rest(stop)], self.heroes), default=None
        )
        best = [] if self.best is None else [self.with_rest(self.best)]
        self._play([self.rests, *best, self.unrested], RUNS, until=1)

    def _worth_trying(self) -> list[int]:
        """The groups that have no rest yet, and at which most goes wrong."""
        legs = [LegStats(self.runs[self.rests], stop, self.heroes) for stop in range(len(self.rests))]

        def trouble(leg: LegStats) -> tuple[Any, ...]:
            shares = leg.cost.headline
            return shares["Any death"].hits + len(leg.legs) - shares["Victory"].hits, shares["Anyone falls"].hits

        free = [leg for leg in legs if self.trying and leg.legs and leg.fought and not self.rests[leg.stop]]
        return [leg.stop for leg in sorted(free, key=trouble, reverse=True)[:MOST_TRIED]]

    def _play(self, ways: list[Rests], total: int, until: float) -> None:
        """Take turns, so that a job that runs out of time has as many runs of each."""
        began, played = self.progress, {rests: self.runs.setdefault(rests, []) for rests in ways}
        while behind := [rests for rests, runs in played.items() if len(runs) < total]:
            runs = played[rests := min(behind, key=lambda rests: len(played[rests]))]
            self.check_in()
            runs += in_a_worker(simulations.play_delve, self.delve, rests, range(len(runs), total), SLICE)
            self.progress = began + (until - began) * sum(map(len, played.values())) / (total * len(played))
            self.has_news.set()
