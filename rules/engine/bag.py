"""Tokens drawn from a bag, in place of dice."""

from collections import Counter
from collections.abc import Sequence
from math import comb
from random import Random

from msgspec import Struct

from rules.engine.counting import Ways
from rules.engine.errors import Malformed
from rules.engine.pool import Faces
from rules.engine.typed_dice import Box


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
        return "1 token" if self.count == 1 else f"{self.count} tokens"

    @property
    def key(self) -> str:
        return f"bag:{self.count}:{len(self.tokens)}"

    def draw(self, random: Random) -> Faces:
        return tuple(random.sample(range(len(self.tokens)), self.count))

    def check(self, faces: Faces) -> None:
        if len(faces) != self.count:
            raise Malformed(f"This draw takes {self}, not {len(faces)}.")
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
                more = "more " if any(str(token) == text.upper() for token in self.tokens) else ""
                raise Malformed(f"The bag holds no {more}“{text[:20]}”.")
            places.append(place)
            del left[place]
        return tuple(places)

    def ways(self) -> Ways:
        totals = Counter[int]()
        for faces, ways in self.outcomes().items():
            totals[self.value(faces)] += ways
        return totals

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
