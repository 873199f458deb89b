"""A Hero, an enemy, and the track between them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.common.combat import Arena, Combatant
from rules.engine.dice import Token
from rules.engine.steps import Step

TRACK = ("overwhelmed", "pressured", "neutral", "advantage", "dominant")
END = 2
"""A Position is a number of steps from neutral, up to this many either way."""

Armor = Literal["none", "intact", "damaged", "broken"]
Shield = Literal["none", "available", "used"]
Count = Annotated[int, Meta(ge=0, le=99)]


def _bag(tokens: str) -> tuple[Token, ...]:
    return tuple(Token(int(token[0]), token[1:]) for token in tokens.split())


# PO-3
BAGS = {
    "hero": _bag("0 0 1 1 1 1 2 2 2 3 1M 2M"),
    "foe": _bag("0 0 1 1 1 1 1 2 2 2 3 1!"),
    "elite": _bag("0 1 1 1 2 2 2 3 3 1! 2! 2!"),
}


class Sheet(Struct, kw_only=True, forbid_unknown_fields=True):
    """PO-1."""

    rank: Literal["untrained", "trained", "expert", "master"] = "trained"
    bag: Literal["hero", "foe", "elite"] = "hero"
    power: Count = 0
    armor: Armor = "none"
    shield: Shield = "none"
    fatigue: Count = 0
    wounds: Count = 0
    fatigue_capacity: Annotated[int, Meta(ge=1, le=99)] = 6
    wound_capacity: Annotated[int, Meta(ge=1, le=99)] = 3


class Duelist(Combatant, kw_only=True):
    sheet: Sheet
    aware: bool = True
    conceded: bool = False

    @property
    def is_overcome(self) -> bool:
        return self.sheet.wounds >= self.sheet.wound_capacity

    @property
    def is_up(self) -> bool:
        return not (self.is_overcome or self.conceded)

    @property
    def is_trained(self) -> bool:
        return self.sheet.rank != "untrained"

    def figures(self) -> dict[str, int | str]:
        sheet = self.sheet
        return {"Wounds": sheet.wounds, "Fatigue": sheet.fatigue, "Armor": sheet.armor, "Shield": sheet.shield}


class Conflict(Arena, kw_only=True):
    duelists: dict[str, Duelist]
    position: int = 0
    """The Heroes' side of the mirrored track."""

    @property
    def pieces(self) -> Mapping[str, Duelist]:
        return self.duelists

    def position_of(self, duelist: Duelist) -> int:
        return self.position if duelist.side == "party" else -self.position


class ConflictStep(Step[Conflict], frozen=True):
    pass
