"""What every piece of business has in common."""

from typing import Annotated

from msgspec import Meta

from rules.common.holdings.dealings import Market
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.odds import percent
from rules.engine.steps import Table
from rules.last_war import checks
from rules.last_war.board import UnitStep, War
from rules.last_war.checks import Check
from rules.last_war.fighter import Fighter
from rules.last_war.skills import Skill
from rules.last_war.trade.goods import around

DAY = 24 * 60
Town = Annotated[str, Meta(title="Settlement", extra={"source": "town"})]
Tn = Annotated[int, Meta(title="TN", ge=1, le=40)]


class Errand(UnitStep, frozen=True):
    who: Who

    def doer(self, board: War) -> Fighter:
        fighter = board.fighters[self.who]
        if fighter.is_helpless:
            raise Illegal(f"{fighter.name} is in no state to do that.")
        return fighter

    def run(self, board: War, table: Table) -> None:
        if self.who in board.fighters:
            self.befall(board, table, self.doer(board))


def today(board: War) -> int:
    return board.clock // DAY + 1


def market_at(board: War, id: str) -> Market:
    if (market := around(board).markets.get(id)) is None:
        raise Illegal("That place is no longer in the party's records.")
    return market


def trial(board: War, fighter: Fighter, skill: Skill, tn: int) -> Check:
    """LW-2."""
    check = checks.check(fighter, skill, board.switches)
    if check.best is not None and tn > check.best:
        raise Illegal(f"TN {tn} is out of reach: the best that {fighter.name} can roll is {check.best}.")
    return check


def odds(check: Check, tn: int) -> str:
    return f"{check.skill.title()} {check.formula} against TN {tn}: {percent(check.chance(tn))} to succeed."


def attempt(board: War, table: Table, fighter: Fighter, check: Check, tn: int, rule: str, task: str) -> bool:
    result = check.read(table.roll(*check.rolls))
    board.passed = result.total >= tn
    text = "{who} {task}: {total} against TN {tn}, " + ("a success." if board.passed else "a failure.")
    tone = "good" if board.passed else ""
    table.tell(rule, text, *result.working, tone=tone, who=fighter, task=task, total=result.total, tn=tn)
    checks.earn(table, fighter, check.skill, result.awards)
    return board.passed
