"""The figures that a foe can have set outright (SA-16)."""

from typing import Annotated

from msgspec import Meta

from rules.common.outright import Outright, figure

Bonus = Annotated[int, Meta(ge=-20, le=99)] | None


class Figures(Outright, frozen=True):
    health: Annotated[Annotated[int, Meta(ge=1, le=999)] | None, figure("Health", "max_health")] = None
    resilience: Annotated[Bonus, figure("Resilience", "resilience")] = None
    opening_order: Annotated[Bonus, figure("Opening Order", "opening_order")] = None
    clash: Annotated[Bonus, figure("Clash", "clash")] = None
    press: Annotated[Bonus, figure("Press", "press")] = None
    defence: Annotated[Bonus, figure("Defence before a shield", "defence")] = None
    melee_damage: Annotated[Bonus, figure("Melee damage", "melee_damage")] = None
    shot: Annotated[Bonus, figure("Shot", "shot")] = None
    shot_damage: Annotated[Bonus, figure("Shot damage", "shot_damage")] = None
    casting: Annotated[Bonus, figure("Casting", "casting")] = None
    threshold: Annotated[Bonus, figure("Strain Threshold", "threshold")] = None
