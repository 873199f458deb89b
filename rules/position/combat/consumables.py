"""Tonics and dressings (PO-19)."""

from collections.abc import Sequence

from rules.common.consumables import UseStep
from rules.engine.rolls import Rolled
from rules.engine.steps import Table
from rules.position.combat.board import PositionBoard
from rules.position.combat.fighter import Fighter
from rules.position.gm.harm import Recover
from rules.position.sheet.entries import Supply
from rules.position.sheet.gear import GEAR


class UseThing(UseStep[PositionBoard, Fighter], frozen=True, tag="use_thing"):
    gear, rule = GEAR, "PO-19"

    @classmethod
    def need(cls, entry: Supply, fighter: Fighter) -> int:
        return (fighter.wounds if entry.wounds else 0) + (fighter.fatigue if entry.fatigue else 0)

    @classmethod
    def can_reach(cls, board: PositionBoard, me: Fighter, other: Fighter) -> bool:
        return True

    def restore(self, board: PositionBoard, table: Table, entry: Supply, target: Fighter) -> Sequence[Rolled]:
        Recover((target.id,), False, entry.fatigue, entry.wounds).restore(board, target)
        return ()
