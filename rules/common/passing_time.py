"""The clock moving on between fights, with nobody resting."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.clock import day_of, time_of
from rules.common.refereeing.referee import SharedStep, end_abilities, referee_of
from rules.engine.steps import Table


class PassTime(SharedStep, frozen=True, tag="pass_time"):
    """Moves the clock on. What wouldn't outlast a fight doesn't outlast this either."""

    whom: tuple[str, ...]
    minutes: int

    def run(self, board: Battlefield[Any], table: Table) -> None:
        board.clock += self.minutes
        table.tell("", "It is now day {day}, {time}.", day=day_of(board.clock), time=time_of(board.clock))
        for fighter in board.named(self.whom):
            end_abilities(board, table, fighter)
            referee_of(board).end_fight_effects(board, table, fighter)
