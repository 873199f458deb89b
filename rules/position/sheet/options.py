"""The numbers that a campaign may change."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.common.numbers import setting
from rules.position.sheet.entries import SMALLEST_BAG
from rules.position.sheet.model import Rank

_FOR_OTHERS = Meta(description="Capacities, on the party's page, changes those of the Heroes that you already have.")


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    untrained: Annotated[int, setting("Tokens that the Untrained draw", "PO-2", 1, SMALLEST_BAG)] = 2
    trained: Annotated[int, setting("Tokens that the Trained draw", "PO-2", 1, SMALLEST_BAG)] = 3
    expert: Annotated[int, setting("Tokens that an Expert draws", "PO-2", 1, SMALLEST_BAG)] = 4
    master: Annotated[int, setting("Tokens that a Master draws", "PO-2", 1, SMALLEST_BAG)] = 5
    wide_margin: Annotated[int, setting("Margin that shifts Position 2 steps", "PO-8", 1, 20)] = 4
    overwhelmed_wounds: Annotated[int, setting("Wounds for being overwhelmed", "PO-10", 1, 20)] = 1
    pressured_wounds: Annotated[int, setting("Wounds for being pressured", "PO-10", 0, 20)] = 1
    neutral_fatigue: Annotated[int, setting("Fatigue at neutral", "PO-10", 0, 20)] = 2
    advantage_fatigue: Annotated[int, setting("Fatigue at advantage", "PO-10", 0, 20)] = 2
    dominant_fatigue: Annotated[int, setting("Fatigue at dominant", "PO-10", 0, 20)] = 1
    fatigue_capacity: Annotated[int, setting("Fatigue capacity of a new Hero", "PO-13", 1, 20)] = 6
    wound_capacity: Annotated[int, setting("Wound capacity of a new Hero", "PO-13", 1, 20), _FOR_OTHERS] = 3
    full_reserve: Annotated[int, setting("Reserve that rest can restore", "PO-22", 0, 20)] = 3

    def draws(self, rank: Rank) -> int:
        count: int = getattr(self, rank)
        return count

    def cost(self, position: int) -> tuple[int, int]:
        """The Wounds and Fatigue that a Position costs (PO-10)."""
        if position < 0:
            return self.pressured_wounds if position == -1 else self.overwhelmed_wounds, 0
        return 0, (self.neutral_fatigue, self.advantage_fatigue, self.dominant_fatigue)[position]
