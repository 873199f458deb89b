"""A night's rest, and days at home (PC-20)."""

from msgspec.structs import replace

from rules.common.abilities.durations import after_rest
from rules.common.clock import DAY, HOUR
from rules.common.orders import Several
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.percentile.combat.board import BoardStep, PercentileBoard
from rules.percentile.combat.conditions import regain_wounds
from rules.percentile.combat.fighter import Fighter
from rules.percentile.downtime.treatment import emergency

_DAWN, _LEAST_SLEEP = 6 * HOUR, 6 * HOUR


def _sleep(board: PercentileBoard, sleeper: Fighter) -> None:
    """A night restores the Toughness Bonus in Wounds, and mends one Critical Wound that needs no more treatment."""
    regain_wounds(board, sleeper, sleeper.sheet.bonus("toughness"))
    sleeper.stunned, injuries = min(sleeper.stunned, int(sleeper.is_held("stunned"))), list(sleeper.injuries)
    if treated := [injury for injury in injuries if injury.harm == "none"]:
        injuries.remove(treated[0])
    sleeper.injuries = tuple(injuries)


class Rest(BoardStep, frozen=True, tag="rest"):
    whom: Several

    def run(self, board: PercentileBoard, table: Table) -> None:
        for sleeper in board.living(self.whom):
            if why := emergency(sleeper):
                raise Illegal(f"{sleeper.name} {why}")
            _sleep(board, sleeper)
            table.tell("PC-20", "{who} sleeps until morning.", who=sleeper)
            after_rest(board, table, sleeper, is_long=True)
        board.clock += max(_LEAST_SLEEP, DAY - (board.clock - _DAWN) % DAY)


class DaysAtHome(BoardStep, frozen=True, tag="days_at_home"):
    """Days of rest at home, where everything is treated without a Test."""

    whom: tuple[str, ...]
    days: int

    def run(self, board: PercentileBoard, table: Table) -> None:
        for sleeper in board.living(self.whom):
            sleeper.bleeding, sleeper.injuries = 0, tuple(replace(one, harm="none") for one in sleeper.injuries)
            for _ in range(self.days):
                _sleep(board, sleeper)
            table.tell("PC-20", "{who} rests at home.", tone="quiet", who=sleeper)
            after_rest(board, table, sleeper, is_long=True)
        board.clock += self.days * DAY
