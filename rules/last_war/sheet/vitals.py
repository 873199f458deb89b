"""The part of a sheet that a fight changes."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.common.abilities.sheet import VitalsWithEffects
from rules.common.entries import HIDDEN
from rules.last_war.sheet.conditions import Condition, SustainedSpell

Count = Annotated[int, Meta(ge=0, le=999)]


class Vitals(VitalsWithEffects, frozen=True):
    """All that a fight changes. A pool is None while full, so that it follows its maximum."""

    resolve: Annotated[int, Meta(ge=-999, le=999)] | None = None
    stamina: Count | None = None
    mana: Count | None = None
    hope: Annotated[bool, Meta(title="Holds Hope")] = False
    fatigue: Count = 0
    piety: Count = 0
    corruption: Count = 0
    declares_piety: Annotated[bool, Meta(title="Declares Piety on every roll, where the campaign asks for that")] = True
    near_death: Annotated[bool, Meta(title="Near Death")] = False
    dead: bool = False
    revivable: Annotated[bool, Meta(title="The Revival Window is open")] = False
    revival_tried: Annotated[bool, Meta(title="A Revival has been tried since the last Full Rest")] = False
    complicated: Annotated[bool, Meta(title="Doom has brought its complication since the last Full Rest")] = False
    attuned: Annotated[bool, Meta(title="The Focus is attuned")] = True
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=40)] = ()
    sustained: Annotated[tuple[SustainedSpell, ...], HIDDEN] = ()
    strikes: Annotated[dict[str, int], HIDDEN] = {}
    """The strikes on each item that is worn or in hand, by the item's id (LW-70)."""
    used: Annotated[dict[str, int], HIDDEN] = {}
    """Uses spent, by the Technique's id."""
    barred: Annotated[tuple[Literal["resolve", "stamina", "mana", "fatigue"], ...], Meta(title="No rest mends")] = ()
    """The pools that no rest restores (LW-57)."""
    short_rests: Annotated[tuple[int, ...], HIDDEN] = ()
    long_rests: Annotated[tuple[int, ...], HIDDEN] = ()
    """When the latest rests began, on the campaign's clock."""
