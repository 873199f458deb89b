"""What is rolled or drawn, and what came of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from math import comb, floor
from random import Random

from msgspec import Struct

from rules.engine.errors import Malformed
from rules.engine.pool import Faces as Faces
from rules.engine.pool import Pool
from rules.engine.typing_in import Box, face_in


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


class Dice(Struct, frozen=True, tag="dice", gc=False):
    """Dice of one size, added together."""

    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def key(self) -> str:
        """Stored with faces that are waiting, so it must never change."""
        return f"dice:{self.count}:{self.sides}"

    def draw(self, random: Random) -> Faces:
        chance, sides = random.random, self.sides
        if self.count == 2:  # Most rolls are, and a loop would double their cost.
            return floor(chance() * sides) + 1, floor(chance() * sides) + 1
        return tuple([floor(chance() * sides) + 1 for _ in range(self.count)])

    def check(self, faces: Faces) -> None:
        if len(faces) != self.count:
            raise Malformed(f"{self} needs {self.count} dice, not {len(faces)}.")
        for face in faces:
            if not 1 <= face <= self.sides:
                raise Malformed(f"A d{self.sides} can't show {face}.")

    def value(self, faces: Faces) -> int:
        return sum(faces)

    def show(self, faces: Faces) -> list[str]:
        return [str(face) for face in faces]

    def boxes(self) -> list[Box]:
        return [Box(f"d{self.sides}")] * self.count

    def read(self, texts: Sequence[str]) -> Faces:
        return tuple(face_in(text, self.sides) for text in texts)

    def outcomes(self) -> dict[Faces, int]:
        """Each distinct throw, and in how many ways it comes up."""
        return _throws(self.count, self.sides)


@cache
def _throws(count: int, sides: int) -> dict[Faces, int]:
    return Counter(tuple(sorted(faces)) for faces in product(range(1, sides + 1), repeat=count))


class Token(Struct, frozen=True, gc=False):
    value: int
    mark: str = ""

    def __str__(self) -> str:
        return f"{self.value}{self.mark}"


class Bag(Struct, frozen=True, tag="bag"):
    """Tokens drawn without replacement. A face is a token's place in the bag."""

    count: int
    tokens: tuple[Token, ...]

    def __str__(self) -> str:
        return f"{self.count} tokens"

    @property
    def key(self) -> str:
        return f"bag:{self.count}:{len(self.tokens)}"

    def draw(self, random: Random) -> Faces:
        return tuple(random.sample(range(len(self.tokens)), self.count))

    def check(self, faces: Faces) -> None:
        if len(faces) != self.count:
            raise Malformed(f"This draw takes {self.count} tokens, not {len(faces)}.")
        if len(set(faces)) < len(faces) or not all(0 <= face < len(self.tokens) for face in faces):
            raise Malformed("The bag doesn't hold those tokens.")

    def value(self, faces: Faces) -> int:
        return sum(self.tokens[face].value for face in faces)

    def show(self, faces: Faces) -> list[str]:
        return [str(self.tokens[face]) for face in faces]

    def boxes(self) -> list[Box]:
        kinds = sorted(set(self.tokens), key=lambda token: (token.mark, token.value))
        return [Box("token", [str(token) for token in kinds])] * self.count

    def read(self, texts: Sequence[str]) -> Faces:
        left, places = dict(enumerate(map(str, self.tokens))), []
        for text in texts:
            place = next((place for place, token in left.items() if token == text.upper()), None)
            if place is None:
                more = "more " * any(str(token) == text.upper() for token in self.tokens)
                raise Malformed(f"The bag holds no {more}“{text[:20]}”.")
            places.append(place)
            del left[place]
        return tuple(places)

    def outcomes(self) -> dict[Faces, int]:
        """Like tokens stand for each other, so a big bag has few distinct draws."""
        places: dict[Token, list[int]] = {}
        for place, token in enumerate(self.tokens):
            places.setdefault(token, []).append(place)
        draws: dict[Faces, int] = {(): 1}
        for alike in places.values():
            draws = {
                (*drawn, *alike[:more]): ways * comb(len(alike), more)
                for drawn, ways in draws.items()
                for more in range(min(len(alike), self.count - len(drawn)) + 1)
            }
        return {drawn: ways for drawn, ways in draws.items() if len(drawn) == self.count}


Source = Dice | Bag | Pool


class Roll(Struct, frozen=True, gc=False):
    """A call for dice. Owner, purpose and opponent tell it from the others of its step."""

    owner: str
    purpose: str
    title: str
    source: Source
    modifiers: Modifiers = ()
    against: str = ""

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
