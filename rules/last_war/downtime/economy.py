"""How The Last War takes part in the party's holdings (HO-16 to HO-23)."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from rules.common.documents import Changes, typed
from rules.common.holdings.all_records import REACHES
from rules.common.holdings.economy import Economy
from rules.common.holdings.records import Quest
from rules.common.holdings.trade import Deal
from rules.common.setup import Document
from rules.common.things import Thing
from rules.common.wording import counted
from rules.engine.steps import Step
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.rolls import DEFAULT_TN
from rules.last_war.downtime.checks import SkillTest
from rules.last_war.downtime.haggling import Haggle, proceeds
from rules.last_war.downtime.renown import QUEST_PAY, GainImpact, RiseInClass, rise_due
from rules.last_war.downtime.workdays import DaysAtHome
from rules.last_war.presentation.career import career_statement
from rules.last_war.sheet import creation
from rules.last_war.sheet.career import GOLD
from rules.last_war.sheet.dice_ladder import step_die
from rules.last_war.sheet.items import KINDS, item_of
from rules.last_war.sheet.model import Sheet


class LastWarEconomy(Economy):
    usual_guard = "militia"
    usual_mark = DEFAULT_TN
    currency = "Gold"
    goods = tuple(KINDS)
    kit_allowance = None

    def work(self, who: str, mark: int) -> Step[Any]:
        return SkillTest(who, "crafting", mark)

    def days_at_home(self, whom: tuple[str, ...], days: int) -> Step[Any]:
        return DaysAtHome(whom, days)

    def starting_purse(self, sheet: Document) -> int:
        return creation.starting_purse(typed(sheet, Sheet))

    def on_joining(self, sheet: Document) -> Changes:
        newcomer = typed(sheet, Sheet)
        return {} if newcomer.has_departed else {"sheet.start.kit": creation.counts_held(newcomer)}

    def tier_of(self, thing: Thing) -> int:
        return item.tier if (item := item_of(thing)) else 1

    def offer(self, value: int, black_market: bool) -> Decimal:
        hundredths = proceeds(value, black_market)
        return Decimal(hundredths).scaleb(-2) if hundredths % GOLD else Decimal(hundredths // GOLD)

    def take_in(self, sheet: Document, amount: Decimal) -> tuple[int, Changes]:
        before = typed(sheet, Sheet).career.change
        whole, change = divmod(before + int(amount * GOLD), GOLD)
        return whole, {} if change == before else {"sheet.career.change": change}

    def haggle(self, who: str, deal: Deal) -> Step[Any]:
        die, _ = step_die(8, deal.shrewdness)
        return Haggle(who, deal, composure=die, tact=die)

    def pay(self, quest: Quest, sheet: Document) -> int:
        return QUEST_PAY[quest.rank] + quest.reward

    def quest_terms(self, quest: Quest) -> str:
        extra = " and the reward" if quest.reward else ""
        return f"{QUEST_PAY[quest.rank]:,} Gold{extra} each, and 1 Impact to anyone of Renown {quest.rank} or less"

    def quest_done(self, whom: tuple[str, ...], quest: Quest) -> Step[Any]:
        return GainImpact(whom, quest.rank)

    def windfall(self, board: LastWarBoard, who: str) -> Step[Any] | None:
        return RiseInClass(who) if rise_due(board, board.fighters[who]) else None

    def statement(self, board: LastWarBoard, who: str) -> dict[str, Any]:
        return career_statement(board, who)

    def commission_warning(self, party: Sequence[Document]) -> str:
        has_noble = any(typed(sheet, Sheet).career.station == "noble" for sheet in party)
        return "" if has_noble else "Settlements are entrusted to Nobles, and nobody in the party is one (HO-23)."

    def heeds_warning(self, switches: Sequence[str]) -> bool:
        return "noble_commissions" in switches

    def reach_hint(self, party: Sequence[Document]) -> str:
        if not (most := max((typed(sheet, Sheet).slots for sheet in party), default=0)):
            return ""
        learned = counted(most, "advancement Technique")
        return f"With {learned} on one sheet, the party is about ready for a {REACHES[(most - 1) // 3]} (HO-23)."

    def weakness(self, switches: Sequence[str]) -> float:
        return 1.5 if "mild_weakness" in switches else 2
