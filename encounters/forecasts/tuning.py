"""How many foes make a fight as hard as the GM wants."""

from collections.abc import Callable

from encounters.forecasts.jobs import Job
from encounters.forecasts.simulations import Simulation
from rules.common.forecast import SimulatedFight
from rules.common.forecast_stats import Difficulty, ForecastStats

MOST = 40
LOOKS = 60, 150, 300
"""Fights after which a number may be given up. They are fixed, so that a faster machine proposes the same."""


class TuningJob(Job):
    """Finds the number of foes by doubling and then halving, since more foes never help the party."""

    FINDINGS = ("tried",)

    def __init__(
        self, simulation_with: Callable[[int], Simulation], heroes: dict[str, str], wanted: Difficulty, most: int
    ) -> None:
        super().__init__()
        self.simulation_with, self.wanted, self.most = simulation_with, wanted, min(most, MOST)
        self.heroes = heroes
        self.tried: dict[int, ForecastStats] = {}

    def _is_hard_enough(self, count: int) -> bool:
        simulation, played = self.simulation_with(count), list[SimulatedFight]()
        for total in LOOKS:
            while len(played) < total:
                self.play_more(simulation, played, total)
            low, high = ForecastStats(played, {}).victory.interval
            if not low - 0.15 < self.wanted.aim < high + 0.15:
                break
        figures = ForecastStats(played, self.heroes)
        self.tried = self.tried | {count: figures}
        return figures.victory.value <= self.wanted.aim or figures.difficulty.floor < self.wanted.floor

    def work(self) -> None:
        easy, hard = 0, 1
        while not self._is_hard_enough(hard):
            if hard == self.most:
                return
            easy, hard = hard, min(hard * 2, self.most)
        while hard - easy > 1:
            middle = (easy + hard) // 2
            easy, hard = (easy, middle) if self._is_hard_enough(middle) else (middle, hard)

    @property
    def best(self) -> int:
        def miss(count: int) -> tuple[bool, float, int]:
            figures = self.tried[count]
            return figures.difficulty != self.wanted, abs(figures.victory.value - self.wanted.aim), -count

        return min(self.tried, key=miss)
