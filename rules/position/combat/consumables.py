"""Tonics and dressings (PO-19)."""

from rules.common.abilities.model import Effect
from rules.common.consumables import UseStep
from rules.position.combat.board import PositionBoard
from rules.position.combat.fighter import Fighter
from rules.position.sheet.entries import Supply
from rules.position.sheet.gear import GEAR


class UseThing(UseStep[PositionBoard, Fighter], frozen=True, tag="use_thing"):
    gear, rule = GEAR, "PO-19"

    @classmethod
    def need(cls, entry: Supply, fighter: Fighter) -> int:
        return sum(_need(effect, fighter) for effect in entry.effects)

    @classmethod
    def can_reach(cls, board: PositionBoard, me: Fighter, other: Fighter) -> bool:
        return True


def _need(effect: Effect, fighter: Fighter) -> int:
    if effect.does == "cure":
        return (
            not fighter.aware
            if effect.about == "unaware"
            else any(one.condition == effect.about for one in fighter.active)
        )
    return {"heal": fighter.wounds, "clear_fatigue": fighter.fatigue}.get(effect.does, 1)
