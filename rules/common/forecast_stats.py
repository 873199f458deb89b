"""What many simulated fights add up to, and how sure that is."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from math import ceil, comb, floor, sqrt
from statistics import fmean
from typing import NamedTuple

from rules.common.forecast import SimulatedFight

_Z = 1.96
_EARLY_ODDS = 200


class Proportion(NamedTuple):
    hits: int
    fights: int

    @property
    def value(self) -> float:
        return self.hits / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0 and 1."""
        share, n = self.value, self.fights
        middle, spread = share + _Z**2 / (2 * n), _Z * sqrt(share * (1 - share) / n + _Z**2 / (4 * n * n))
        low, high = ((middle + sign * spread) / (1 + _Z**2 / n) for sign in (-1, 1))
        return low if self.hits else 0.0, high if self.hits < n else 1.0

    @property
    def span(self) -> str:
        """The interval in whole percents, rounded outward so that it never claims too much."""
        low, high = self.interval
        return f"{floor(low * 100)}–{ceil(high * 100)}%"


class Difference(NamedTuple):
    """How a chance differs between two set-ups, over pairs of fights with the same dice."""

    more: int
    """The pairs in which it happened only in the second."""
    fewer: int
    """Those in which it happened only in the first."""
    pairs: int

    @property
    def points(self) -> str:
        """In percentage points."""
        points = round(100 * (self.more - self.fewer) / self.pairs, 1)
        return f"{points:+g}".replace("-", "−") if points else "0"

    def is_beyond_chance(self, is_final: bool = True) -> bool:
        """Asked after every fight and then finally, it is ever true of equal set-ups at most one time in twenty.

        Only the pairs that disagree are evidence, and between equals each is the toss of a coin.
        """
        tosses = self.more + self.fewer
        # The odds of an unknown coin against a fair one, which a fair one ever takes to N only one time in N.
        if 2**tosses >= _EARLY_ODDS * (tosses + 1) * comb(tosses, self.more):
            return True
        if not is_final:
            return False
        # McNemar's exact test, with what is left of the one in twenty.
        as_lopsided = 2 * sum(comb(tosses, heads) for heads in range(min(self.more, self.fewer) + 1))
        return bool(as_lopsided / 2**tosses <= 1 / 20 - 1 / _EARLY_ODDS)


class Difficulty(NamedTuple):
    name: str
    floor: float
    """The least chance of victory that it covers."""
    aim: float
    """What tuning looks for."""
    deaths: float = 1.0
    """The greatest chance of a death that it covers."""


DIFFICULTIES = [
    Difficulty("Easy", 0.95, 0.99, deaths=0.1),
    Difficulty("Fair", 0.85, 0.92, deaths=0.4),
    Difficulty("Hard", 0.65, 0.75),
    Difficulty("Dire", 0.35, 0.5),
    Difficulty("Hopeless", 0.0, 0.2),
]


class ForecastStats:
    """The statistics of many simulated fights. Only the fates of `heroes`, the party's names by id, are counted."""

    def __init__(self, fights: Sequence[SimulatedFight], heroes: dict[str, str]) -> None:
        self.fights, self.heroes = fights, heroes

    def _share(self, happened: Callable[[SimulatedFight], bool]) -> Proportion:
        return Proportion(sum(map(happened, self.fights)), len(self.fights))

    def _deaths(self, fight: SimulatedFight) -> int:
        return sum(fight.fates[id].died for id in self.heroes)

    def _loss(self, fight: SimulatedFight) -> int:
        return sum(fight.fates[id].loss for id in self.heroes)

    @property
    def _headline_events(self) -> dict[str, Callable[[SimulatedFight], bool]]:
        return {
            "Victory": _is_won,
            "Anyone falls": lambda fight: any(fight.fates[id].fell for id in self.heroes),
            "Any death": lambda fight: self._deaths(fight) > 0,
            "Wipe-out": lambda fight: bool(self.heroes) and all(fight.fates[id].fell for id in self.heroes),
        }

    @cached_property
    def headline(self) -> dict[str, Proportion]:
        return {title: self._share(happened) for title, happened in self._headline_events.items()}

    def differences(self, other: "ForecastStats") -> dict[str, Difference]:
        """How each headline figure changes in `other`, which has the fights of the same numbers."""
        found = {}
        for title, happened in self._headline_events.items():
            ours, theirs = map(happened, self.fights), map(other._headline_events[title], other.fights)
            pairs = Counter(zip(ours, theirs, strict=True))
            found[title] = Difference(pairs[False, True], pairs[True, False], len(self.fights))
        return found

    @cached_property
    def victory(self) -> Proportion:
        return self._share(_is_won)

    @property
    def difficulty(self) -> Difficulty:
        victory, death = self.victory.value, self.headline["Any death"].value
        return next(level for level in DIFFICULTIES if victory >= level.floor and death <= level.deaths)

    @property
    def verdict(self) -> str:
        """The difficulty in a word. A fight that mostly never ends isn't lost, however seldom it is won."""
        return "Stalemate" if 2 * self.unfinished > len(self.fights) else self.difficulty.name

    @property
    def unfinished(self) -> int:
        return sum(fight.outcome is None for fight in self.fights)

    @property
    def mean_rounds(self) -> float:
        return fmean(fight.rounds for fight in self.fights)

    @property
    def mean_loss(self) -> float:
        return fmean(map(self._loss, self.fights))

    @property
    def by_hero(self) -> list[tuple[str, Proportion, Proportion, float]]:
        """Each one's name, chances of falling and of dying, and mean loss."""
        rows = []
        for id, name in self.heroes.items():
            fates, n = [fight.fates[id] for fight in self.fights], len(self.fights)
            fell, died = sum(fate.fell for fate in fates), sum(fate.died for fate in fates)
            rows.append((name, Proportion(fell, n), Proportion(died, n), fmean(fate.loss for fate in fates)))
        return rows

    @property
    def rounds(self) -> list[tuple[str, float]]:
        return _histogram([fight.rounds for fight in self.fights], 1)

    @property
    def losses(self) -> list[tuple[str, float]]:
        return _histogram([self._loss(fight) for fight in self.fights], 0)

    @property
    def typical(self) -> int:
        """The number of the middle fight, by harm, among those with the commonest outcome."""
        usual = Counter(fight.outcome for fight in self.fights).most_common(1)[0][0]
        alike = sorted((fight for fight in self.fights if fight.outcome == usual), key=self._harm)
        return alike[len(alike) // 2].number

    @property
    def worst(self) -> int:
        return max(self.fights, key=lambda fight: (fight.outcome != "party", *self._harm(fight), -fight.rounds)).number

    def _harm(self, fight: SimulatedFight) -> tuple[int, int]:
        return self._deaths(fight), self._loss(fight)


def _is_won(fight: SimulatedFight) -> bool:
    return fight.outcome == "party"


def _histogram(values: list[int], least: int, bars: int = 10) -> list[tuple[str, float]]:
    """A chart's bars. The last takes in the highest one in fifty, so that a rare tail doesn't flatten the rest."""
    top = sorted(values)[len(values) * 49 // 50]
    width = (top - least) // bars + 1
    last = (top - least) // width
    counts = Counter(min((value - least) // width, last) for value in values)
    starts = [least + bar * width for bar in range(last + 1)]
    labels = [f"{start}–{start + width - 1}" if width > 1 else str(start) for start in starts[:-1]] + [f"{starts[-1]}+"]
    return [(label, counts[bar] / len(values)) for bar, label in enumerate(labels)]
