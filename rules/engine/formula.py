"""A typed roll once it has been read: pools of dice and numbers, added up."""

from collections import Counter
from enum import Enum, auto
from functools import lru_cache
from random import Random
from typing import NamedTuple

from rules.engine.counting import Budget, Ways, add_all
from rules.engine.events import Working
from rules.engine.pool import Faces, Pool

MAX_STEPS = 450_000
"""Of counting a formula's chances. It gives up before anyone would notice the wait."""
_FATE_FACES = {1: "−", 2: "0", 3: "+"}


class Kind(Enum):
    PLAIN = auto()
    FATE = auto()
    """Dice of three sides, each less 2."""
    D66 = auto()
    """One face of a pool of 36, which stands for two dice read as tens and units."""


def _tens_and_units(face: int) -> int:
    tens, units = divmod(face - 1, 6)
    return (tens + 1) * 10 + units + 1


class Term(NamedTuple):
    """Dice of one size, or a plain number, which is a pool with no dice."""

    pool: Pool
    factor: int = 1
    """Its sign, and what it is multiplied by."""
    kind: Kind = Kind.PLAIN

    @property
    def notation(self) -> str:
        """Without its sign."""
        pool, times = self.pool, abs(self.factor)
        if not pool.count:
            return str(pool.flat * times)
        # A nought tells a die of 66 sides from tens and units.
        plain = "066" if pool.sizes[0] == 66 else pool.sizes[0]
        sides = {Kind.FATE: "F", Kind.D66: "66"}.get(self.kind, plain)
        text = f"{pool.count if pool.count > 1 else ''}d{sides}{'!' if pool.explodes else ''}"
        if dropped := pool.drops_lowest or pool.drops_highest:
            text += f"k{'h' if pool.drops_lowest else 'l'}{pool.count - dropped}"
        return text if times == 1 else f"{text}×{times}"

    @property
    def in_words(self) -> str:
        pool = self.pool
        if not pool.count:
            return self.notation
        dice = "die" if pool.count == 1 else "dice"
        named = {Kind.FATE: f"{pool.count} Fate {dice}", Kind.D66: "2 dice of 6 sides, as tens and units"}
        parts = [named.get(self.kind, f"{pool.count} {dice} of {pool.sizes[0]} sides")]
        if pool.explodes:
            parts.append(f"rolling again on {pool.sizes[0]}")
        if dropped := pool.drops_lowest or pool.drops_highest:
            parts.append(f"keeping the {'highest' if pool.drops_lowest else 'lowest'} {pool.count - dropped}")
        if abs(self.factor) != 1:
            parts.append(f"times {abs(self.factor)}")
        return ", ".join(parts)

    def worth(self, total: int) -> int:
        return self.factor * (_tens_and_units(total) if self.kind is Kind.D66 else total)

    def _shown(self, faces: Faces) -> tuple[list[str], int]:
        """The faces as they lie on a table, and the size of their dice."""
        if self.kind is Kind.FATE:
            return [_FATE_FACES[face] for face in faces], 3
        if self.kind is Kind.D66:
            return list(str(_tens_and_units(faces[0]))), 6
        return self.pool.show(faces), self.pool.sizes[0]

    def roll(self, random: Random) -> Working:
        faces = self.pool.draw(random)
        total = self.worth(self.pool.value(faces))
        if not faces:
            return Working("", "Plus" if self.factor > 0 else "Minus", total)
        return Working("", self.notation, total, *self._shown(faces), dropped=self.pool.layout(faces)[1])

    def ways(self, budget: Budget) -> Ways:
        return Counter({self.worth(total): ways for total, ways in self.pool.ways(budget).items()})


class Formula(NamedTuple):
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        return "".join(f"{'+' if term.factor > 0 else '-'}{term.notation}" for term in self.terms).removeprefix("+")

    @property
    def in_words(self) -> str:
        parts = [f"{'plus' if term.factor > 0 else 'minus'} {term.in_words}" for term in self.terms]
        return ", ".join(parts).removeprefix("plus ")

    @property
    def ways(self) -> Ways:
        return _ways(self)

    def roll(self, random: Random) -> tuple[int, list[Working]]:
        """The total, and a row of working for each term."""
        rows = [term.roll(random) for term in self.terms]
        return sum(row.total for row in rows), rows


@lru_cache(maxsize=32)
def _ways(formula: Formula) -> Ways:
    budget = Budget(MAX_STEPS)
    return add_all((term.ways(budget) for term in formula.terms), budget)
