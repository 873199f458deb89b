"""Plain dice."""

from collections.abc import Callable, Sequence
from functools import cache
from math import floor
from random import Random
from typing import cast

from msgspec import Struct

from rules.engine.counting import Ways, convolve
from rules.engine.errors import Malformed
from rules.engine.pool import Faces, Pool
from rules.engine.typed_dice import Box


class Dice(Struct, frozen=True, tag="dice", gc=False):
    """Dice of one size, added together: the plainest `Pool`, in the shape in which fights store it.

    Forecasts throw millions of these, so it draws and adds them itself.
    """

    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def pool(self) -> Pool:
        return Pool((self.sides,) * self.count)

    @property
    def key(self) -> str:
        """Stored with faces that are waiting, so it must never change."""
        return f"dice:{self.count}:{self.sides}"

    def draw(self, random: Random) -> Faces:
        sides = self.sides
        if self.count == 2:  # Most rolls are, and a loop would double their cost.
            return floor(random.random() * sides) + 1, floor(random.random() * sides) + 1
        if self.count == 1:
            return (floor(random.random() * sides) + 1,)
        faces = []
        for _ in range(self.count):
            faces.append(floor(random.random() * sides) + 1)
        return tuple(faces)

    def check(self, faces: Faces) -> None:
        if len(faces) != self.count:
            raise Malformed(f"{self} needs {self.count} {'die' if self.count == 1 else 'dice'}, not {len(faces)}.")
        self.pool.check(faces)

    value = staticmethod(cast("Callable[[Faces], int]", sum))

    def show(self, faces: Faces) -> list[str]:
        return self.pool.show(faces)

    def boxes(self) -> list[Box]:
        return self.pool.boxes()

    def read(self, texts: Sequence[str]) -> Faces:
        return self.pool.read(texts)

    def ways(self) -> Ways:
        return self.pool.ways()

    def outcomes(self) -> dict[Faces, int]:
        """Each distinct throw, and in how many ways it comes up. Unlike a pool's, its single faces can be judged."""
        return _throws(self.count, self.sides)


@cache
def _throws(count: int, sides: int) -> dict[Faces, int]:
    if not count:
        return {(): 1}
    die = dict.fromkeys(range(1, sides + 1), 1)
    return convolve(_throws(count - 1, sides), die, lambda faces, face: tuple(sorted((*faces, face))))
