"""What a stunt can stake (PC-20)."""

from collections.abc import Mapping
from typing import Any, cast

from rules.common.stunts.system_stunts import SystemStunts
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.gm.harm import SetCondition


class PercentileStunts(SystemStunts[PercentileBoard, Fighter]):
    skills = {
        "agility": ("athletics",),
        "force": ("strength",),
        "aim": ("ballistic_skill",),
        "guile": ("stealth", "charm"),
        "speech": ("charm", "intimidate", "leadership"),
    }
    usual_harm = "1d10+3"

    def conditions(self, board: PercentileBoard) -> Mapping[str, str]:
        return {name: name.title() for name in ("prone", "stunned", "bleeding")}

    def condition_step(self, who: str, condition: str) -> SetCondition:
        return SetCondition((who,), cast(Any, condition))
