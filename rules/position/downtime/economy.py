"""This system's part in the holdings."""

from rules.common.abilities.durations import after_rest
from rules.common.clock import DAY
from rules.common.holdings.economy import Economy
from rules.engine.steps import Table
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.edges import regain_reserve
from rules.position.combat.tactics import USUAL_FEAT
from rules.position.downtime.checks import Check


class DaysAtHome(BoardStep, frozen=True, tag="days_at_home"):
    """Time alone mends nothing: that is for the WorldKeeper to say (PO-12, PO-13)."""

    days: int

    def run(self, board: PositionBoard, table: Table) -> None:
        board.clock += self.days * DAY
        for fighter in board.living(board.fighters):
            after_rest(board, table, fighter, is_long=True)
            regain_reserve(board, table, fighter, self.days)


class PositionEconomy(Economy):
    usual_guard = "watchman"
    usual_mark = USUAL_FEAT

    def work(self, who: str, mark: int) -> Check:
        return Check(who, "Craft", mark)

    def days_at_home(self, whom: tuple[str, ...], days: int) -> DaysAtHome:
        return DaysAtHome(days)
