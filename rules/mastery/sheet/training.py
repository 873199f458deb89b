"""The catalogue's classes and maneuvers (MA-47, MA-48)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.abilities.model import Ability
from rules.common.abilities.sheet import abilities_of_entry
from rules.common.entries import Endowed

LEVELS_A_ROW = 3
_TIMINGS = {
    "guard": "A guard: it begins when it is declared",
    "strike": "A strike: one attack, on your turn",
    "deed": "A deed: on your turn, with no attack",
}
_NEEDS = {"": "Nothing", "melee": "A melee weapon", "ranged": "A ranged weapon", "shield": "A shield"}


class ClassRow(Struct, frozen=True, forbid_unknown_fields=True):
    health: Annotated[int, Meta(ge=0, le=99)] = 2


class CharacterClass(Endowed, frozen=True, kw_only=True):
    kind, noun, plural = "class", "class", "Classes"

    column: Annotated[
        tuple[ClassRow, ...],
        Meta(title="Health column", description="For level 3, 6, 9 and so on. The last row repeats.", max_length=10),
    ] = ()

    def health_at(self, level: int) -> int:
        amounts = [row.health for row in self.column] or [0]
        return sum(amounts[min(row, len(amounts) - 1)] for row in range(level // LEVELS_A_ROW))

    def at_level(self, level: int) -> "CharacterClass":
        """With only the abilities gained so far: the first at once, and one more with each row."""
        return replace(self, abilities=self.abilities[: 1 + level // LEVELS_A_ROW])

    @property
    def features(self) -> list[tuple[int, str]]:
        """The name of each ability, after the level that brings it."""
        return [(max(1, row * LEVELS_A_ROW), one.name) for row, one in enumerate(abilities_of_entry(self))]

    @property
    def summary(self) -> str:
        health = ", ".join(f"+{row.health}" for row in self.column) or "+0"
        return " · ".join([f"Health {health}", *[f"{name} at {level}" for level, name in self.features]])


class Maneuver(Endowed, frozen=True, kw_only=True):
    """Its abilities "when used" happen as it is done, and the rest hold until the round ends."""

    kind, noun, plural = "maneuver", "maneuver", "Maneuvers"

    timing: Annotated[Literal["guard", "strike", "deed"], Meta(title="Kind", extra={"choices": _TIMINGS})] = "guard"
    needs: Annotated[Literal["", "melee", "ranged", "shield"], Meta(extra={"choices": _NEEDS})] = ""

    def flaws(self) -> Iterator[tuple[str, str]]:
        if self.timing != "strike" and any(one.on == "target" for one in self.when_used):
            yield "timing", "Only a strike has a target. Have its ability affect the user, allies or enemies."

    @property
    def when_used(self) -> list[Ability]:
        return [one for one in abilities_of_entry(self) if one.when == "use"]

    @property
    def for_the_round(self) -> tuple[Ability, ...]:
        return tuple(one for one in abilities_of_entry(self) if one.when != "use")

    @property
    def requirement(self) -> str:
        return _NEEDS[self.needs].lower()

    @property
    def summary(self) -> str:
        return f"2 AP, a {self.timing}" + (f", needs {self.requirement}" if self.needs else "")
