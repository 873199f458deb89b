"""Draughts and salves (SA-39)."""

from collections.abc import Sequence

from rules.common.consumables import UseStep
from rules.engine.rolls import Rolled
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.gm.harm import Heal, SetCondition
from rules.steel_age.sheet.entries import Supply
from rules.steel_age.sheet.gear import GEAR


class UseThing(UseStep[SteelAgeBoard, Fighter], frozen=True, tag="use_thing"):
    gear, rule = GEAR, "SA-39"

    @classmethod
    def need(cls, entry: Supply, fighter: Fighter) -> int:
        if fighter.life in ("bleeding", "dead"):
            return 0
        lost = fighter.sheet.max_health - fighter.health if entry.heals else 0
        return lost + (fighter.fatigue if entry.relieves else 0) + (entry.cures in fighter.conditions)

    @classmethod
    def why_useless(cls, entry: Supply, fighter: Fighter) -> str:
        if fighter.life == "bleeding":
            return f"{fighter.name} is Bleeding Out, and must be Stabilized first."
        return super().why_useless(entry, fighter)

    def restore(self, board: SteelAgeBoard, table: Table, entry: Supply, target: Fighter) -> Sequence[Rolled]:
        Heal((target.id,), entry.heals, entry.relieves).restore(board, target)
        return ()

    def finish(self, board: SteelAgeBoard, table: Table, entry: Supply, target: Fighter) -> None:
        if entry.cures:
            SetCondition((target.id,), entry.cures, "end").run(board, table)
        else:
            Heal((target.id,)).finish(board, table, [target])
