"""A check that a player offers, which waits for the GM's word."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.checking.asking import AskedCheck
from rules.common.refereeing.referee import SharedStep
from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.odds import percent
from rules.engine.steps import Question, Table


class AllowCheck(Question[Any, Decision], frozen=True):
    check: AskedCheck

    purpose = "offered"
    answer_type = Decision

    def menu(self, board: Battlefield[Any]) -> Menu:
        check, who = self.check, self.check.whom[0]
        text = f"“{check.reason}” {percent(check.chance_of(board, who))}: {check.terms(board)}."
        return yes_or_no(f"{board.fighters[who].name} offers a check", "", "Allow it", "Decline", text)

    def suggest(self, board: Battlefield[Any]) -> Decision:
        return Decision(yes=True)


class OfferedCheck(SharedStep, frozen=True, tag="offered_check"):
    check: AskedCheck

    def run(self, board: Battlefield[Any], table: Table) -> None:
        if not (fighter := board.fighters.get(self.check.whom[0])):
            return
        # Refuses an offer that its character can no longer make.
        self.check.chance_of(board, fighter.id)
        if table.ask(AllowCheck(GM, self.check))[0].yes:
            table.then(self.check)
        else:
            table.tell("", "The GM declines {who}'s check: “{why}”", tone="quiet", who=fighter, why=self.check.reason)
