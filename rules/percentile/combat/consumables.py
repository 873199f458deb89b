"""Draughts and dressings (PC-5)."""

from collections.abc import Sequence

from rules.common.consumables import UseStep
from rules.engine.rolls import Rolled
from rules.engine.steps import Table
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.gm.harm import Heal
from rules.percentile.sheet.entries import Supply
from rules.percentile.sheet.gear import GEAR


class UseThing(UseStep[PercentileBoard, Fighter], frozen=True, tag="use_thing"):
    gear, rule = GEAR, "PC-5"

    @classmethod
    def need(cls, entry: Supply, fighter: Fighter) -> int:
        lost = fighter.sheet.max_wounds - fighter.wounds if entry.restores_wounds else 0
        return lost + sum(int(getattr(fighter, condition)) for condition in entry.cures)

    def restore(self, board: PercentileBoard, table: Table, entry: Supply, target: Fighter) -> Sequence[Rolled]:
        wounds = entry.heals + (max(1, target.sheet.bonus("toughness")) if entry.adds_toughness else 0)
        Heal((target.id,), wounds, entry.cures).restore(board, target)
        return ()
