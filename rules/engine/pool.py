"""Dice of mixed sizes that may explode, be rolled twice, or lose their lowest."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from random import Random
from typing import Literal

from msgspec import Struct

from rules.engine.errors import Malformed
from rules.engine.typing_in import Box, face_in, number_in

Faces = tuple[int, ...]
Throws = dict[tuple[int, int, bool], tuple[Faces, int]]
"""By total, lowest die and whether any exploded: one throw like that, and the ways in which they come up."""
_CUT_OFF = 1_000_000
"""A chain is followed until the chance of its going on is one in this many."""


class Pool(Struct, frozen=True, tag="pool", cache_hash=True, gc=False):
    """Faces are listed as rolled: a die's second copy, then its explosions, then the next die.

    >>> Pool((6, 6), explodes=1, drops_lowest=True).value((6, 2, 5))
    8
    """

    sizes: tuple[int, ...]
    explodes: int = 0
    """How many of a die's top faces are rolled again and added. A 1 never is."""
    drops_lowest: bool = False
    """After explosions."""
    twice: Literal["", "higher", "lower"] = ""
    """Each die is rolled twice. Only the face that is kept can explode, and `explodes` is then 1 at most."""
    flat: int = 0

    def __str__(self) -> str:
        dice = [f"{len(list(alike))}d{size}" + "!" * self.explodes for size, alike in groupby(self.sizes)]
        keeping = f", twice for the {self.twice}" * bool(self.twice) + ", less the lowest" * self.drops_lowest
        return " + ".join(dice + [str(self.flat)] * bool(self.flat or not dice)) + keeping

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
                    raise Malformed(f"A {faces[counted[-1]]} on this d{size} explodes. Roll it again, and add that.")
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
            raise Malformed(f"That is more dice than {self} takes.")

    def _counted(self, faces: Faces) -> list[list[int]]:
        dice = [counted for _, _, counted in self._places(faces)]
        if self.drops_lowest and dice:
            dice.remove(min(dice, key=lambda counted: (sum(faces[place] for place in counted), -len(counted))))
        return dice

    def chains(self, faces: Faces) -> list[Faces]:
        """Each die that counts, as its first face and then its explosions."""
        return [tuple(faces[place] for place in counted) for counted in self._counted(faces)]

    def has_exploded(self, faces: Faces) -> bool:
        if not (self.twice or self.drops_lowest):
            return len(faces) > len(self.sizes)
        return any(len(counted) > 1 for counted in self._counted(faces))

    def value(self, faces: Faces) -> int:
        if self.twice or self.drops_lowest:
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
            raise Malformed(f"{self} needs {len(self.boxes())} dice, not {len(texts)}.")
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

    def outcomes(self) -> dict[Faces, int]:
        """Throws that add up alike, and alike did or didn't explode, stand as one."""
        return _outcomes(self)

    def _one_die(self, size: int) -> Throws:
        lowest, faces = self._explodes_from(size), range(1, size + 1)
        going: dict[int, tuple[Faces, int]] = {}
        done: Throws = {}

        def land(shown: Faces, face: int, total: int, ways: int, exploded: bool) -> None:
            if face >= lowest:
                going[total] = shown, ways + going.get(total, ((), 0))[1]
            else:
                done[total, total, exploded] = shown, ways + done.get((total, total, exploded), ((), 0))[1]

        for first in product(faces, repeat=1 + bool(self.twice)):
            land(first, kept := self._kept(first[0], first[-1]), kept, 1, False)
        everything = size ** (1 + bool(self.twice))
        while sum(ways for _, ways in going.values()) * _CUT_OFF > everything:
            earlier, everything = dict(going), everything * size
            going.clear()
            done.update({key: (shown, ways * size) for key, (shown, ways) in done.items()})
            for (total, (shown, ways)), face in product(earlier.items(), faces):
                land((*shown, face), face, total + face, ways, True)
        return done


@lru_cache(maxsize=512)
def _outcomes(pool: Pool) -> dict[Faces, int]:
    throws: Throws = {(0, 10**6, False): ((), 1)}
    for size in pool.sizes:
        joined: Throws = {}
        for (before, (faces, ways)), (die, (more, its_ways)) in product(throws.items(), pool._one_die(size).items()):
            key = before[0] + die[0], min(before[1], die[1]) * pool.drops_lowest, before[2] or die[2]
            known = joined.get(key)
            joined[key] = (known[0], known[1] + ways * its_ways) if known else (faces + more, ways * its_ways)
        least = sum(ways for _, ways in joined.values()) // (1000 * _CUT_OFF) if pool.explodes else 0
        throws = {key: throw for key, throw in joined.items() if throw[1] > least}
    return dict(throws.values())
