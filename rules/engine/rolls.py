"""A call for dice, what came of it, and the modifiers that explain a total."""

from collections.abc import Iterable

from msgspec import Struct

from rules.engine.bag import Bag
from rules.engine.dice import Dice
from rules.engine.pool import Faces, Pool


class Modifier(Struct, frozen=True, gc=False):
    label: str
    value: int
    rule: str


Modifiers = tuple[Modifier, ...]


def add_up(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for modifier in modifiers:
        total += modifier.value
    return total


Source = Dice | Bag | Pool


class Roll(Struct, frozen=True, gc=False):
    """A call for dice. Owner, purpose and opponent tell it from the others of its step."""

    owner: str
    purpose: str
    title: str
    source: Source
    modifiers: Modifiers = ()
    against: str = ""
    task: str = ""
    """What a check is for, if the rules care. It is no part of the key, under which a waiting roll is stored."""

    @property
    def key(self) -> str:
        return ".".join(filter(None, (self.owner, self.purpose, self.against)))

    @property
    def formula(self) -> str:
        bonus = add_up(self.modifiers)
        return f"{self.source} {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else str(self.source)

    def showing(self, faces: Faces, typed: bool = False) -> "Rolled":
        total = raw = self.source.value(faces)
        for modifier in self.modifiers:
            total += modifier.value
        return Rolled(self, faces, raw, total, typed)

    def fixed_at(self, raw: int) -> "Rolled":
        """The result when a flat figure stands in for the dice."""
        return Rolled(self, (), raw, raw + add_up(self.modifiers))


class Rolled(Struct, frozen=True, gc=False):
    roll: Roll
    faces: Faces
    raw: int
    total: int
    typed: bool = False


class Sum(Struct, frozen=True, gc=False):
    """A figure with no dice in it, kept as its parts so that it explains itself."""

    owner: str
    title: str
    modifiers: Modifiers
    private: bool = False
    """Whether even the total is its owner's secret."""

    @property
    def total(self) -> int:
        return add_up(self.modifiers)
