"""The one model of dice, under rules, typed formulas and odds: any sizes, exploding, rolled twice, or some dropped."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, product
from random import Random
from typing import Literal

from msgspec import Struct

from rules.engine.counting import Budget, Ways, add_all, add_ranked, convolve
from rules.engine.errors import Malformed
from rules.engine.typed_dice import Box, face_in, number_in

Faces = tuple[int, ...]
CUT_OFF = 1_000_000
"""A die may explode any number of times. Odds follow it until the chance of its going on is one in this many."""


@dataclass(frozen=True, slots=True)
class _Throw:
    """Throws that are equal in all that a rule asks about, and the faces of one of them."""

    faces: Faces = field(compare=False)
    total: int
    has_exploded: bool
    extremes: tuple[int, ...]
    """What each die came to that may yet be dropped."""


class Pool(Struct, frozen=True, tag="pool", cache_hash=True, gc=False):
    """Faces are listed as rolled: a die's second copy, then its explosions, then the next die.

    >>> Pool((6, 6), explodes=1, drops_lowest=1).value((6, 2, 5))
    8
    """

    sizes: tuple[int, ...]
    explodes: int = 0
    """How many of a die's top faces are rolled again and added. A 1 never is."""
    drops_lowest: int = 0
    """How many dice don't count, after explosions."""
    twice: Literal["", "higher", "lower"] = ""
    """Each die is rolled twice. Only the face that is kept can explode, and `explodes` is then 1 at most."""
    flat: int = 0
    drops_highest: int = 0

    def __str__(self) -> str:
        dice = [f"{len(list(alike))}d{size}" + "!" * self.explodes for size, alike in groupby(self.sizes)]
        if self.flat or not dice:
            dice.append(str(self.flat))
        parts = [" + ".join(dice)]
        if self.twice:
            parts.append(f"twice for the {self.twice}")
        for end, count in ("lowest", self.drops_lowest), ("highest", self.drops_highest):
            if count:
                parts.append(f"less the {end}" if count == 1 else f"less the {end} {count}")
        return ", ".join(parts)

    @property
    def count(self) -> int:
        return len(self.sizes)

    @property
    def key(self) -> str:
        return f"pool:{','.join(map(str, self.sizes))}:{self.explodes}:{self.twice}"

    def _explodes_from(self, size: int) -> int:
        return max(2, size + 1 - self.explodes)

    def _kept(self, one: int, other: int) -> int:
        return max(one, other) if self.twice == "higher" else min(one, other)

    def draw(self, random: Random) -> Faces:
        faces = []
        for size in self.sizes:
            faces.append(face := int(random.random() * size) + 1)
            if self.twice:
                faces.append(int(random.random() * size) + 1)
                face = self._kept(face, faces[-1])
            while face > size - self.explodes and face > 1:
                faces.append(face := int(random.random() * size) + 1)
        return tuple(faces)

    def _places(self, faces: Sequence[int]) -> Iterator[tuple[int, range, list[int]]]:
        """Each die's size, the places of its faces, and of those that count."""
        place = 0
        for size in self.sizes:
            start, place = place, place + 1 + bool(self.twice)
            if place > len(faces):
                raise Malformed(f"{self} needs more dice than that.")
            counted = [start if faces[start] == self._kept(faces[start], faces[place - 1]) else place - 1]
            while faces[counted[-1]] >= self._explodes_from(size) and faces[counted[-1]] <= size:
                if place == len(faces):
                    raise Malformed(f"The {faces[counted[-1]]} on this d{size} explodes. Roll it again, and add that.")
                counted.append(place)
                place += 1
            yield size, range(start, place), counted

    def length(self, faces: Sequence[int]) -> int:
        """How many of these faces, from the first, make one whole throw."""
        return max((places.stop for _, places, _ in self._places(faces)), default=0)

    def check(self, faces: Faces) -> None:
        for size, places, _ in self._places(faces):
            for place in places:
                if not 1 <= faces[place] <= size:
                    raise Malformed(f"A d{size} can't show {faces[place]}.")
        if self.length(faces) != len(faces):
            raise Malformed(f"That is too many dice for {self}.")

    def _counted(self, faces: Faces) -> list[list[int]]:
        dice = [counted for _, _, counted in self._places(faces)]
        if not (self.drops_lowest or self.drops_highest):
            return dice
        ranked = sorted(dice, key=lambda counted: (sum(faces[place] for place in counted), -len(counted)))
        return sorted(ranked[self.drops_lowest : len(ranked) - self.drops_highest])

    def chains(self, faces: Faces) -> list[Faces]:
        """Each die that counts, as its first face and then its explosions."""
        return [tuple(faces[place] for place in counted) for counted in self._counted(faces)]

    def has_exploded(self, faces: Faces) -> bool:
        if not (self.twice or self.drops_lowest or self.drops_highest):
            return len(faces) > len(self.sizes)
        return any(len(counted) > 1 for counted in self._counted(faces))

    def value(self, faces: Faces) -> int:
        if self.twice or self.drops_lowest or self.drops_highest:
            return self.flat + sum(map(sum, self.chains(faces)))
        return self.flat + sum(faces)

    def show(self, faces: Faces) -> list[str]:
        return [str(face) for face in faces]

    def layout(self, faces: Faces) -> tuple[list[int], list[int]]:
        """The size of each face's die, and the places of the faces that don't count."""
        counted = {place for die in self._counted(faces) for place in die}
        sizes = [size for size, places, _ in self._places(faces) for _ in places]
        return sizes, [place for place in range(len(faces)) if place not in counted]

    @property
    def advice(self) -> str:
        return "If a die explodes, type all that it came to." if self.explodes else ""

    def boxes(self) -> list[Box]:
        return [Box(f"d{size}") for size in self.sizes for _ in range(1 + bool(self.twice))]

    def read(self, texts: Sequence[str]) -> Faces:
        if len(texts) != len(self.boxes()):
            raise Malformed(
                f"{self} needs {len(self.boxes())} {'die' if len(self.boxes()) == 1 else 'dice'}, not {len(texts)}."
            )
        boxes, faces = iter(texts), list[int]()
        for size in self.sizes:
            copies = [self._chain(next(boxes), size) for _ in range(1 + bool(self.twice))]
            kept = self._kept(copies[0][0], copies[-1][0])
            faces += [copy[0] for copy in copies] + (rest := max((c[1:] for c in copies if c[0] == kept), key=len))
            if (rest or [kept])[-1] >= self._explodes_from(size) and self.explodes:
                raise Malformed(f"That d{size} explodes. Roll it again, and type all that it came to.")
        return tuple(faces)

    def _chain(self, text: str, size: int) -> list[int]:
        """Faces that add up to what was typed. Where two faces explode, other faces might have, to the same effect."""
        if not self.explodes or text == "0":
            return [face_in(text, size)]
        left, lowest = number_in(text), self._explodes_from(size)
        times = max(0, -((lowest - 1 - left) // size))
        if (left <= size and left < lowest + 1) or not times * lowest < left:
            return [size] * ((left - 1) // size) + [(left - 1) % size + 1] if left > size else [left]
        chain = []
        for later in reversed(range(times)):
            chain.append(min(size, left - 1 - later * lowest))
            left -= chain[-1]
        return [*chain, left]

    def ways(self, budget: Budget | None = None) -> Ways:
        """Each total, and in how many ways it comes up."""
        budget, kinds = budget or Budget(), Counter(self.sizes)
        dice = {size: Counter({die.total: ways for die, ways in self._one_die(size).items()}) for size in kinds}
        if self.drops_lowest or self.drops_highest:
            ranks = range(self.drops_highest, self.count - self.drops_lowest)
            totals = add_ranked([(dice[size], count) for size, count in kinds.items()], ranks, budget)
        else:
            totals = add_all([dice[size] for size in self.sizes], budget)
        return Counter({total + self.flat: ways for total, ways in totals.items()})

    def outcomes(self) -> dict[Faces, int]:
        """Throws that add up alike, and alike did or didn't explode, stand as one."""
        return _outcomes(self)

    def _one_die(self, size: int) -> Counter[_Throw]:
        """No two have one total: a die that explodes comes to more than any that doesn't."""
        sides = range(1, size + 1)
        firsts = product(sides, repeat=2 if self.twice else 1)
        rolled = Counter(_Throw(faces, self._kept(faces[0], faces[-1]), False, ()) for faces in firsts)
        everything = rolled.total()
        going = {die: ways for die, ways in rolled.items() if die.total >= self._explodes_from(size)}
        stopped = Counter({die: ways for die, ways in rolled.items() if die not in going})
        again = {_Throw((face,), face, True, ()): 1 for face in sides}
        top = {die: 1 for die in again if die.total >= self._explodes_from(size)}
        rest = {die: 1 for die in again if die not in top}
        while sum(going.values()) * CUT_OFF > everything:
            stopped = Counter({die: ways * size for die, ways in stopped.items()})
            stopped.update(convolve(going, rest, self._joined))
            going, everything = convolve(going, top, self._joined), everything * size
        return stopped

    def _joined(self, one: _Throw, other: _Throw) -> _Throw:
        extremes = sorted(one.extremes + other.extremes)
        del extremes[self.drops_lowest : max(0, len(extremes) - self.drops_highest)]
        has_exploded = one.has_exploded or other.has_exploded
        return _Throw(one.faces + other.faces, one.total + other.total, has_exploded, tuple(extremes))


@lru_cache(maxsize=512)
def _outcomes(pool: Pool) -> dict[Faces, int]:
    throws = {_Throw((), 0, False, ()): 1}
    for size in pool.sizes:
        die = {replace(one, extremes=(one.total,)): ways for one, ways in pool._one_die(size).items()}
        throws = convolve(throws, die, pool._joined)
        if pool.explodes:
            # Long chains on several dice at once are too rare to be worth their cost.
            least = sum(throws.values()) // (1000 * CUT_OFF)
            throws = {throw: ways for throw, ways in throws.items() if ways > least}
    return {throw.faces: ways for throw, ways in throws.items()}
