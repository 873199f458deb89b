"""What the steps of trade and work have in common."""

from typing import Annotated

from msgspec import Meta

from rules.common.clock import day_of
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import NO_ADJUSTMENTS, Adjustments, CheckDice
from rules.last_war.downtime.checks import (
    EdgeField,
    Hindrance,
    Supplements,
    adjustments_from,
    is_out_of_reach,
    requested_check,
    take_test,
)
from rules.last_war.downtime.goods import surroundings_of
from rules.last_war.sheet.skills import Skill

Town = Annotated[str, Meta(title="Settlement", extra={"source": "town"})]


class TradeStep(FighterStep, frozen=True):
    who: Who

    def actor(self, board: LastWarBoard) -> Fighter:
        fighter = board.fighters[self.who]
        if fighter.is_helpless:
            raise Illegal(f"{fighter.name} is in no state to do that.")
        return fighter

    def run(self, board: LastWarBoard, table: Table) -> None:
        if self.who in board.fighters:
            self.apply(board, table, self.actor(board))


class TaskStep(TradeStep, frozen=True, kw_only=True):
    """Work that takes a Test, which can be helped or hindered as any other can (LW-5 to LW-7)."""

    hindrance: Hindrance = 0
    edge: EdgeField = "neither"
    extra: Supplements = ()

    def check(self, board: LastWarBoard, skill: Skill, tn: int) -> CheckDice:
        return task_check(board, self.actor(board), skill, tn, adjustments_from(self.hindrance, self.edge, self.extra))


def today(board: LastWarBoard) -> int:
    return day_of(board.clock)


def town_name(board: LastWarBoard, id: str) -> str:
    if (name := surroundings_of(board).towns.get(id)) is None:
        raise Illegal("That place is no longer in the party's records.")
    return name


def task_check(
    board: LastWarBoard, fighter: Fighter, skill: Skill, tn: int, adjustments: Adjustments = NO_ADJUSTMENTS
) -> CheckDice:
    """The dice for a task's Test. It is refused if the TN is out of reach."""
    dice = requested_check(board, fighter, skill, adjustments)
    is_out_of_reach(dice, tn)
    return dice


def attempt_task(
    board: LastWarBoard, table: Table, fighter: Fighter, dice: CheckDice, tn: int, rule: str, task: str
) -> bool:
    table.tell(rule, "{who} {task}.", who=fighter, task=task)
    return take_test(board, table, fighter, dice, tn)
