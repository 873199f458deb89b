"""Wages, and days spent in town or at home (HO-19)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.clock import DAY, HOUR
from rules.common.orders import Several
from rules.engine.steps import Table
from rules.last_war.combat.board import War, WarStep
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.upkeep import let_time_pass
from rules.last_war.downtime import money, renown
from rules.last_war.downtime.companions import pay_upkeep
from rules.last_war.downtime.crafting import CraftDay, check_workday
from rules.last_war.downtime.rest import sleep
from rules.last_war.downtime.trade_step import Errand, Town, market_at, today
from rules.last_war.sheet.career import GOLD, MARK

_NIGHTS_THAT_TELL = 3
"""Each takes one Piety or Corruption, and nobody holds more than three."""


class Workday(Errand, frozen=True, tag="workday"):
    town: Town

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        check_workday(board, fighter)
        station, town = fighter.sheet.career.station, market_at(board, self.town).name
        text = f"{{who}} works day {today(board)} in {{town}}, for one Mark of the {station.title()} Class."
        table.tell("HO-19", text, who=fighter, town=town)
        money.receive(table, fighter, MARK[station] * GOLD, f"Wages in {town}")
        money.revise_career(fighter, worked=today(board))
        renown.measure(board, table, fighter)


class DaysAtHome(WarStep, frozen=True, tag="days_at_home"):
    whom: tuple[str, ...]
    days: int

    def run(self, board: War, table: Table) -> None:
        board.clock += DAY * self.days
        text = "{who} has a Full Rest" + (f" on each of {self.days} nights." if self.days > 1 else ".")
        for fighter in board.living(self.whom):
            let_time_pass(board, table, fighter)
            for _ in range(min(self.days, _NIGHTS_THAT_TELL)):
                sleep(fighter, board.clock - 8 * HOUR, full=True)
            table.tell("LW-56", text, tone="quiet", who=fighter)
            pay_upkeep(table, fighter, self.days)


class Workdays(WarStep, frozen=True, tag="workdays"):
    """Everyone rests each night, whether or not they work."""

    whom: Several
    town: Town
    days: Annotated[int, Meta(ge=1, le=30)] = 1
    crafting: Annotated[bool, Meta(title="Whoever has a crafting project works on that, and earns no wage")] = True

    def run(self, board: War, table: Table) -> None:
        able = [one for one in map(board.up, self.whom) if one and not one.is_helpless]
        work = [
            CraftDay(one.id) if self.crafting and one.sheet.career.craft else Workday(one.id, self.town)
            for one in able
            if one.sheet.career.worked != today(board)
        ]
        later = [replace(self, days=self.days - 1)] if self.days > 1 else []
        table.then(*work, DaysAtHome(tuple(board.fighters), 1), *later)
