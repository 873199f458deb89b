"""Draughts and dressings (PC-5)."""

from rules.common.abilities.model import Effect
from rules.common.consumables import UseStep
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.conditions import CONDITIONS
from rules.percentile.combat.fighter import Fighter
from rules.percentile.sheet.entries import HEALING, Supply
from rules.percentile.sheet.gear import GEAR


class UseThing(UseStep[PercentileBoard, Fighter], frozen=True, tag="use_thing"):
    gear, rule = GEAR, "PC-5"

    @classmethod
    def need(cls, entry: Supply, fighter: Fighter) -> int:
        return sum(_need(effect, fighter) for effect in entry.effects)


def _need(effect: Effect, fighter: Fighter) -> int:
    if effect.does in HEALING:
        return fighter.sheet.max_wounds - fighter.wounds
    if effect.does != "cure":
        return 1
    if effect.about in CONDITIONS:
        return int(getattr(fighter, effect.about))
    return any(one.condition == effect.about for one in fighter.active)
