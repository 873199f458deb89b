"""Wages, and days spent in town or at home (HO-19)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.abilities.durations import after_rest
from rules.common.clock import DAY, HOUR
from rules.common.orders import Several
from rules.engine.steps import Table
from rules.last_war.combat.board import BoardStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.upkeep import end_timed_effects
from rules.last_war.downtime import money, renown
from rules.last_war.downtime.companions import pay_upkeep
from rules.last_war.downtime.crafting import CraftDay, require_free_workday
from rules.last_war.downtime.rest import sleep
from rules.last_war.downtime.trade_step import Town, TradeStep, today, town_name
from rules.last_war.sheet.career import GOLD, GOLD_PER_MARK

_MAX_NIGHTS_THAT_MATTER = 3
"""More nights change nothing: each takes one Piety or Corruption, and nobody holds more than three."""


class Workday(TradeStep, frozen=True, tag="workday"):
    town: Town

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        require_free_workday(board, fighter)
        station, town = fighter.sheet.career.station, town_name(board, self.town)
        text = f"{{who}} works day {today(board)} in {{town}}, for one Mark of the {station.title()} Class."
        table.tell("HO-19", text, who=fighter, town=town)
        money.receive(table, fighter, GOLD_PER_MARK[station] * GOLD, f"Wages in {town}")
        money.revise_career(fighter, worked=today(board))
        renown.rise_if_due(board, table, fighter)


class DaysAtHome(BoardStep, frozen=True, tag="days_at_home"):
    whom: tuple[str, ...]
    days: int

    def run(self, board: LastWarBoard, table: Table) -> None:
        board.clock += DAY * self.days
        text = "{who} has a Full Rest" + (f" on each of {self.days} nights." if self.days > 1 else ".")
        for fighter in board.living(self.whom):
            end_timed_effects(board, table, fighter)
            after_rest(board, table, fighter, is_long=True)
            for _ in range(min(self.days, _MAX_NIGHTS_THAT_MATTER)):
                sleep(fighter, board.clock - 8 * HOUR, full=True)
            table.tell("LW-56", text, tone="quiet", who=fighter)
            pay_upkeep(table, fighter, self.days)


class Workdays(BoardStep, frozen=True, tag="workdays"):
    """Several days of work. Everyone rests each night, whether or not they work."""

    whom: Several
    town: Town
    days: Annotated[int, Meta(ge=1, le=30)] = 1
    crafting: Annotated[bool, Meta(title="Whoever has a crafting project works on that, and earns no wage")] = True

    def run(self, board: LastWarBoard, table: Table) -> None:
        able = [fighter for fighter in map(board.up, self.whom) if fighter and not fighter.is_helpless]
        work = [
            CraftDay(fighter.id) if self.crafting and fighter.sheet.career.craft else Workday(fighter.id, self.town)
            for fighter in able
            if fighter.sheet.career.worked != today(board)
        ]
        later = [replace(self, days=self.days - 1)] if self.days > 1 else []
        table.then(*work, DaysAtHome(tuple(board.fighters), 1), *later)
