"""The numbers that a campaign may change."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.position.sheet.entries import SMALLEST_BAG
from rules.position.sheet.model import Rank


def _setting(title: str, rule: str, low: int = 0, high: int = 20) -> Meta:
    return Meta(title=title, ge=low, le=high, extra={"rule": rule})


_FOR_OTHERS = Meta(description="Capacities, on the party's page, changes those of the Heroes that you already have.")


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    untrained: Annotated[int, _setting("Tokens that the Untrained draw", "PO-2", 1, SMALLEST_BAG)] = 2
    trained: Annotated[int, _setting("Tokens that the Trained draw", "PO-2", 1, SMALLEST_BAG)] = 3
    expert: Annotated[int, _setting("Tokens that an Expert draws", "PO-2", 1, SMALLEST_BAG)] = 4
    master: Annotated[int, _setting("Tokens that a Master draws", "PO-2", 1, SMALLEST_BAG)] = 5
    wide_margin: Annotated[int, _setting("Margin that shifts Position 2 steps", "PO-8", 1)] = 4
    overwhelmed_wounds: Annotated[int, _setting("Wounds for being overwhelmed", "PO-10", 1)] = 1
    pressured_wounds: Annotated[int, _setting("Wounds for being pressured", "PO-10")] = 1
    neutral_fatigue: Annotated[int, _setting("Fatigue at neutral", "PO-10")] = 2
    advantage_fatigue: Annotated[int, _setting("Fatigue at advantage", "PO-10")] = 2
    dominant_fatigue: Annotated[int, _setting("Fatigue at dominant", "PO-10")] = 1
    fatigue_capacity: Annotated[int, _setting("Fatigue capacity of a new Hero", "PO-13", 1)] = 6
    wound_capacity: Annotated[int, _setting("Wound capacity of a new Hero", "PO-13", 1), _FOR_OTHERS] = 3
    full_reserve: Annotated[int, _setting("Reserve that rest can restore", "PO-22")] = 3

    def draws(self, rank: Rank) -> int:
        count: int = getattr(self, rank)
        return count

    def cost(self, position: int) -> tuple[int, int]:
        """The Wounds and Fatigue that a Position costs (PO-10)."""
        if position < 0:
            return self.pressured_wounds if position == -1 else self.overwhelmed_wounds, 0
        return 0, (self.neutral_fatigue, self.advantage_fatigue, self.dominant_fatigue)[position]
