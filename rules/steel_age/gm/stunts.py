"""What a stunt can stake (SA-38)."""

from collections.abc import Mapping
from typing import cast

from rules.common.stunts.system_stunts import SystemStunts
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.gm.harm import SetCondition
from rules.steel_age.sheet.entries import CONDITIONS, Condition


class SteelAgeStunts(SystemStunts[SteelAgeBoard, Fighter]):
    skills = {
        "agility": ("acrobatics",),
        "force": ("prowess",),
        "aim": ("ranged",),
        "guile": ("deception", "stealth", "thievery"),
        "speech": ("persuasion", "command"),
    }
    usual_harm = "2d6"

    def conditions(self, board: SteelAgeBoard) -> Mapping[str, str]:
        return {name: name.title() for name in CONDITIONS}

    def condition_step(self, who: str, condition: str) -> SetCondition:
        return SetCondition((who,), cast(Condition, condition))

    def has_deferred(self, board: SteelAgeBoard) -> bool:
        return any(fighter.now.improvising for fighter in board.fighters.values())
