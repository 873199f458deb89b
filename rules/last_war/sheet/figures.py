"""The figures that a foe can have set outright. Its pools and Movement are in its `Nature`."""

from typing import Annotated

from msgspec import Meta

from rules.common.outright import Outright, figure
from rules.last_war.sheet.dice_ladder import Die

Bonus = Annotated[int, Meta(ge=-99, le=99)]


class Figures(Outright, frozen=True):
    damage_bonus: Annotated[Bonus | None, figure("Added to every Damage Pool", "damage_bonus")] = None
    skill_bonus: Annotated[Bonus | None, figure("Added to every Test, Contest and defense", "skill_bonus")] = None
    support: Annotated[Die | None, figure("Support die", "support")] = None
    block_die: Annotated[Die | None, figure("Block die", "block_die")] = None
    focus_tier: Annotated[Annotated[int, Meta(ge=0, le=5)] | None, figure("Focus tier", "focus_tier")] = None
    endurance: Annotated[Annotated[int, Meta(ge=0, le=99)] | None, figure("Endurance", "endurance")] = None
