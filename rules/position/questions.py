"""The two choices that an Exchange can raise."""

from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question
from rules.position.board import Conflict


class UseShield(Question[Conflict, Decision], frozen=True):
    purpose = "shield"
    answer_type = Decision

    def menu(self, board: Conflict) -> Menu:
        return yes_or_no("Give one step less?", "PO-9", "Use the Shield", "Save it")

    def suggest(self, board: Conflict) -> Decision:
        return Decision(yes=True)


class Concede(Question[Conflict, Decision], frozen=True):
    purpose = "concede"
    answer_type = Decision

    def menu(self, board: Conflict) -> Menu:
        return yes_or_no("Overwhelmed", "PO-11", "Concede on agreed terms", "Take the Wound")

    def suggest(self, board: Conflict) -> Decision:
        return Decision(yes=False)
