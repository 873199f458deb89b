"""Plain dice."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import floor
from random import Random

from msgspec import Struct

from rules.engine.errors import Malformed
from rules.engine.pool import Faces
from rules.engine.typing_in import Box, face_in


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
