"""What a stunt can stake (LW-39)."""

from collections.abc import Mapping
from typing import cast

from rules.common.stunts.system_stunts import SystemStunts
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import DEFAULT_TN
from rules.last_war.gm.harm import GiveCondition
from rules.last_war.sheet.conditions import ConditionName

TURNS = 2
"""Every Condition needs an endpoint, and one that befalls someone on their own turn must outlast it."""
_TIMED = ("stunned", "blinded", "deafened", "frightened", "exposed")


class LastWarStunts(SystemStunts[LastWarBoard, Fighter]):
    skills = {
        "agility": ("maneuver",),
        "force": ("force", "exert"),
        "aim": ("aim",),
        "guile": ("cunning",),
        "speech": ("influence", "presence"),
    }

    def objection(self, board: LastWarBoard, fighter: Fighter) -> str | None:
        return None if fighter.action else f"A stunt takes an Action, and {fighter.name}'s is spent."

    def conditions(self, board: LastWarBoard) -> Mapping[str, str]:
        timed = {name: f"{name.title()} for {TURNS} turns" for name in _TIMED}
        return {"prone": "Prone", "restrained": f"Restrained (TN {DEFAULT_TN} to escape)"} | timed

    def condition_step(self, who: str, condition: str) -> GiveCondition:
        turns, escape = TURNS if condition in _TIMED else 0, DEFAULT_TN if condition == "restrained" else 0
        return GiveCondition((who,), cast(ConditionName, condition), turns, escape=escape)
