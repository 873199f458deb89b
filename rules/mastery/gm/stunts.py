"""What a stunt can stake (MA-15, MA-33)."""

from collections.abc import Mapping
from typing import Any, cast

from rules.common.stunts.system_stunts import SystemStunts
from rules.engine.steps import Table
from rules.mastery.combat.board import FighterStep, MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.gm.harm import SetCondition

_TIERED = ("impaired", "exhausted")


class Worsen(FighterStep, frozen=True, tag="worsen"):
    """Gives a condition, or one more tier of it."""

    condition: str

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        tier = min(3, getattr(me, self.condition) + 1) if self.condition in _TIERED else 1
        SetCondition(me.id, cast(Any, self.condition), tier, me.held).run(board, table)


class MasteryStunts(SystemStunts[MasteryBoard, Fighter]):
    skills = {
        "agility": ("athletics", "agility"),
        "force": ("strength",),
        "aim": ("agility",),
        "guile": ("stealth", "charisma"),
        "speech": ("persuasion", "charisma"),
    }
    usual_harm = "1d8"

    def conditions(self, board: MasteryBoard) -> Mapping[str, str]:
        return {name: name.title() for name in ("prone", *_TIERED, "blinded", "deafened")}

    def condition_step(self, who: str, condition: str) -> Worsen:
        return Worsen(who, condition)
