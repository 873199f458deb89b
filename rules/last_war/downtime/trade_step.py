"""What every piece of business has in common."""

from typing import Annotated

from msgspec import Meta

from rules.common.clock import day_of
from rules.common.holdings.trade import Market
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, War
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.rolls import PLAIN, Check
from rules.last_war.downtime.checks import asked_of, is_beyond, take_test
from rules.last_war.downtime.goods import around
from rules.last_war.sheet.skills import Skill

Town = Annotated[str, Meta(title="Settlement", extra={"source": "town"})]


class Errand(FighterStep, frozen=True):
    who: Who

    def doer(self, board: War) -> Fighter:
        fighter = board.fighters[self.who]
        if fighter.is_helpless:
            raise Illegal(f"{fighter.name} is in no state to do that.")
        return fighter

    def run(self, board: War, table: Table) -> None:
        if self.who in board.fighters:
            self.apply(board, table, self.doer(board))


def today(board: War) -> int:
    return day_of(board.clock)


def market_at(board: War, id: str) -> Market:
    if (market := around(board).markets.get(id)) is None:
        raise Illegal("That place is no longer in the party's records.")
    return market


def trial(board: War, fighter: Fighter, skill: Skill, tn: int) -> Check:
    """Refused if the TN is out of reach."""
    dice = asked_of(board, fighter, skill, PLAIN)
    is_beyond(dice, tn)
    return dice


def attempt(board: War, table: Table, fighter: Fighter, dice: Check, tn: int, rule: str, task: str) -> bool:
    table.tell(rule, "{who} {task}.", who=fighter, task=task)
    return take_test(board, table, fighter, dice, tn)
