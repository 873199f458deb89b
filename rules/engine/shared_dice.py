"""Dice that fall alike in two versions of a fight, even once the two have gone different ways."""

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import count
from random import Random
from struct import unpack

from rules.engine.forecast_table import ForecastTable
from rules.engine.rolls import Roll, Rolled
from rules.engine.steps import B


def _numbers_named(name: str) -> Iterator[float]:
    for block in count():
        for bits in unpack("<8Q", blake2b(f"{name}/{block}".encode()).digest()):
            yield (bits >> 11) / 2**53


class _NamedRandom(Random):
    """A source that starts afresh from a name, several times quicker than `Random` is seeded."""

    def start_from(self, name: str) -> None:
        self._numbers = _numbers_named(name)

    def random(self) -> float:
        return next(self._numbers)


class SharedDiceTable(ForecastTable[B]):
    """Under one seed, Hild's third Clash with a given bandit has the same dice, whatever else has been rolled.

    Dice dealt from one stream would be out of step from the first roll that only one of the fights makes.
    """

    def __init__(self, board: B, seed: int) -> None:
        self._source = _NamedRandom(0)
        super().__init__(board, self._source)
        self._seed, self._made = seed, Counter[tuple[str, str, str]]()

    def roll(self, *rolls: Roll) -> Sequence[Rolled]:
        results = []
        for roll in rolls:
            self._made[kind := (roll.owner, roll.purpose, roll.against)] += 1
            self._source.start_from(f"{self._seed}/{'/'.join(kind)}/{self._made[kind]}")
            results.append(roll.showing(roll.source.draw(self._source)))
        return results
