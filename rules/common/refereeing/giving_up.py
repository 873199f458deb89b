"""Yielding, fleeing, and taking up arms again."""

from typing import Annotated, Any

from msgspec import Meta

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant, Out
from rules.common.hiding import reveal
from rules.common.moving.walkable import make_room
from rules.common.orders import Several
from rules.common.refereeing.referee import SharedStep, referee_of
from rules.engine.errors import Illegal
from rules.engine.steps import Table


def give_up(board: Battlefield[Any], table: Table, fighter: Combatant, how: Out, rule: str = "") -> None:
    """Take a fighter out of the fight unbeaten in body. The caller sees to the referee's `after_move`."""
    referee = referee_of(board)
    if how == "yielded" and fighter.is_lurking:
        reveal(table, fighter)
    fighter.out = how
    if fighter.is_up:
        raise Illegal("This game's rules don't let anyone yield or flee. Use “Remove someone”.")
    board.recount(fighter)
    text, tone = ("{who} yields.", "good") if how == "yielded" else ("{who} flees.", "quiet")
    table.tell(rule or referee.ending_rule, text, tone=tone, who=fighter)
    referee.after_giving_up(board, table, fighter)


def take_up_arms(board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
    referee = referee_of(board)
    text = "{who} comes back to the fight." if fighter.has_fled else "{who} takes up arms again."
    fighter.out = ""
    make_room(board, fighter)
    table.tell(referee.joining_rule, text, tone="grave", who=fighter)
    referee.after_taking_up_arms(board, table, fighter)


class Yield(SharedStep, frozen=True, tag="yield"):
    whom: Annotated[Several, Meta(extra={"source": "fighting_foe"})]

    def run(self, board: Battlefield[Any], table: Table) -> None:
        for fighter in board.named(self.whom):
            if fighter.is_up:
                give_up(board, table, fighter, "yielded")
        referee_of(board).after_move(board, table)


class Flee(SharedStep, frozen=True, tag="flee"):
    whom: Annotated[Several, Meta(extra={"source": "foe_able_to_flee"})]

    def run(self, board: Battlefield[Any], table: Table) -> None:
        for fighter in board.named(self.whom):
            if fighter.is_up or fighter.has_yielded:
                give_up(board, table, fighter, "fled")
        referee_of(board).after_move(board, table)


class TakeUpArms(SharedStep, frozen=True, tag="take_up_arms"):
    whom: Annotated[Several, Meta(extra={"source": "given_up"})]

    def run(self, board: Battlefield[Any], table: Table) -> None:
        for fighter in board.named(self.whom):
            if fighter.has_yielded or fighter.has_fled:
                take_up_arms(board, table, fighter)
        referee_of(board).order_newcomers(board, table)
        referee_of(board).after_move(board, table)
