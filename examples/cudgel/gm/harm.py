"""Harm, healing and conditions by the GM's ruling."""

from typing import Annotated

from msgspec import Meta

from examples.cudgel.combat.attacks import hurt
from examples.cudgel.combat.board import CudgelBoard
from examples.cudgel.combat.fighter import Fighter
from rules.common.moving.walkable import make_room
from rules.common.orders import Several
from rules.common.refereeing.harm import ConditionStep, GiveOrEnd, HarmStep, HealStep
from rules.engine.steps import Table

Amount = Annotated[int, Meta(ge=1, le=30)]


class Harm(HarmStep[CudgelBoard, Fighter], frozen=True, tag="harm"):
    whom: Several
    damage: Amount = 1

    def apply(self, board: CudgelBoard, table: Table, fighter: Fighter) -> None:
        hurt(table, fighter, self.damage)


class Heal(HealStep[CudgelBoard, Fighter], frozen=True, tag="heal"):
    whom: Several
    health: Amount = 1

    rule = "CU-6"

    def restore(self, board: CudgelBoard, fighter: Fighter) -> None:
        fighter.health = min(fighter.health + self.health, fighter.sheet.stamina)
        make_room(board, fighter)


class SetCondition(ConditionStep[CudgelBoard, Fighter], frozen=True, tag="condition"):
    whom: Several
    change: GiveOrEnd = "give"

    rule = "CU-5"

    def apply(self, board: CudgelBoard, table: Table, fighter: Fighter) -> None:
        fighter.dazed = self.change == "give"
        self.report(table, fighter, "Dazed", fighter.dazed)
