"""Renown, Fortune and Class (HO-16 to HO-18)."""

from rules.common.orders import Several, Who
from rules.engine.errors import Illegal
from rules.engine.rolls import Modifier, Sum
from rules.engine.steps import Table
from rules.last_war.combat.board import BoardStep, FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.downtime import money
from rules.last_war.downtime.goods import total_worth
from rules.last_war.downtime.trade_step import TradeStep
from rules.last_war.sheet import career
from rules.last_war.sheet.career import (
    CLASSES,
    FORTUNE_FOR_CLASS,
    GOLD,
    GOLD_PER_MARK,
    IMPACT_TO_RISE,
    MARKS_TO_RISE,
    Class,
)

QUEST_PAY = {1: 50, 2: 100, 3: 250, 4: 500, 5: 1000}
"""A quest's pay in Gold, by its Rank (HO-16)."""


def fortune(board: LastWarBoard, fighter: Fighter) -> Sum:
    parts = Modifier("Gold", fighter.purse, "HO-18"), Modifier("Goods", total_worth(fighter), "HO-18")
    return Sum(fighter.id, "Fortune", parts)


def marks(board: LastWarBoard, fighter: Fighter) -> int:
    held = fighter.sheet.career
    if "bought_marks" in board.switches:
        return held.marks
    return max(0, (fortune(board, fighter).total - FORTUNE_FOR_CLASS[held.station]) // GOLD_PER_MARK[held.station])


def rise_due(board: LastWarBoard, fighter: Fighter) -> Class | None:
    """The higher Class that the fighter's Fortune has reached, if any. Class never falls."""
    reached = career.class_of(fortune(board, fighter).total)
    is_higher = CLASSES.index(reached) > CLASSES.index(fighter.sheet.career.station)
    return reached if is_higher and "bought_marks" not in board.switches else None


def rise_if_due(board: LastWarBoard, table: Table, fighter: Fighter) -> None:
    if station := rise_due(board, fighter):
        _rise(table, fighter, station, fortune(board, fighter))


def _rise(table: Table, fighter: Fighter, station: Class, *working: Sum) -> None:
    money.revise_career(fighter, station=station, marks=0)
    table.tell(
        "HO-18", "{who} rises to the {station} Class.", *working, tone="good", who=fighter, station=station.title()
    )


class RiseInClass(FighterStep, frozen=True, tag="prosper"):
    who: Who

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        rise_if_due(board, table, fighter)


class BuyMark(TradeStep, frozen=True, tag="buy_mark"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if "bought_marks" not in board.switches:
            raise Illegal("In this campaign Fortune Marks are measured, and can't be bought.")
        station, held = fighter.sheet.career.station, min(fighter.sheet.career.marks + 1, 9999)
        money.pay(table, fighter, GOLD_PER_MARK[station] * GOLD, "A Fortune Mark")
        money.revise_career(fighter, marks=held)
        table.tell("HO-18", "{who} buys Fortune Mark {held}.", who=fighter, held=held)
        if station in MARKS_TO_RISE and held >= MARKS_TO_RISE[station]:
            _rise(table, fighter, CLASSES[CLASSES.index(station) + 1])


class GainImpact(BoardStep, frozen=True, tag="acclaim"):
    """Gives Impact for a finished quest, and Renown to whoever then has enough (HO-17)."""

    whom: Several
    rank: int

    def run(self, board: LastWarBoard, table: Table) -> None:
        for fighter in board.named(self.whom):
            renown, impact = fighter.sheet.career.renown, min(fighter.sheet.career.impact + 1, 9999)
            if self.rank < renown:
                text = "{who} gains no Impact: Rank {rank} is below Renown {renown}."
                table.tell("HO-17", text, tone="quiet", who=fighter, rank=self.rank, renown=renown)
            elif renown in IMPACT_TO_RISE and impact >= IMPACT_TO_RISE[renown]:
                money.revise_career(fighter, renown=renown + 1, impact=0)
                text = "{who} reaches Impact {impact}, and so Renown {renown}."
                table.tell("HO-17", text, tone="good", who=fighter, impact=impact, renown=renown + 1)
            else:
                money.revise_career(fighter, impact=impact)
                table.tell("HO-17", "{who} gains 1 Impact, and has {impact}.", who=fighter, impact=impact)
