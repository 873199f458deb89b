"""Terms in place of a Wound (PO-11). They pass between the player and the WorldKeeper until one accepts or refuses."""

from typing import Literal

from msgspec import Struct

from rules.engine.board import GM
from rules.engine.menu import Blank, Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.position.combat import tactics
from rules.position.combat.board import BoardStep, PositionBoard
from rules.position.combat.damage import take_harm
from rules.position.combat.fighter import Fighter
from rules.position.combat.track import END, TITLES, prices

Scope = Literal["stays", "leaves", "ends"]
_SCOPES = {"stays": "Fights on", "leaves": "Leaves the fight", "ends": "The combat ends"}
_SEQUELS = {"stays": "and fights on", "leaves": "and leaves the fight", "ends": "and the combat ends"}
_AFTERWARDS = Choice("Afterwards", [Option(label, {"scope": scope}) for scope, label in _SCOPES.items()])
_TERMS = [Blank("terms", "What is given up")]


class Reply(Struct, frozen=True):
    says: Literal["offer", "accept", "refuse"]
    terms: str = ""
    scope: Scope = "leaves"


def pay_for_position(board: PositionBoard, table: Table, fighter: Fighter, position: int) -> None:
    """Take the harm that a Position costs (PO-10)."""
    text = "{who}, at {place}, faces {price}."
    take_harm(
        table,
        fighter,
        *board.options.cost(position),
        "PO-10",
        text,
        place=TITLES[position],
        price=prices(board.options)[position],
    )


class ConcessionQuestion(Question[PositionBoard, Reply], frozen=True):
    answer_type = Reply

    def objection(self, board: PositionBoard, answer: Reply) -> str | None:
        return "Say what is given up." if answer.says == "offer" and not answer.terms else None


class Concede(ConcessionQuestion, frozen=True):
    purpose = "concede"

    def menu(self, board: PositionBoard) -> Menu:
        armor = "Armor will stop it." if board.fighters[self.owner].is_protected else ""
        options = [
            Option("Take the Wound", {"says": "refuse"}, armor),
            Option("Offer a concession", {"says": "offer"}, "If agreed, no Wound.", then=_AFTERWARDS, blanks=_TERMS),
        ]
        return Menu("Overwhelmed", "PO-11", [Choice("Action", options)])

    def suggest(self, board: PositionBoard) -> Reply:
        return Reply("offer" if tactics.wants_to_yield(board.fighters[self.owner]) else "refuse", "Backs down")


class ConsiderTerms(ConcessionQuestion, frozen=True):
    who: str
    terms: str
    scope: Scope

    purpose = "weigh"

    def menu(self, board: PositionBoard) -> Menu:
        options = [
            Option("Accept", {"says": "accept"}, "The terms replace the Wound."),
            Option("Refuse", {"says": "refuse"}, "The Wound stands."),
            Option("Other terms", {"says": "offer"}, then=_AFTERWARDS, blanks=_TERMS),
        ]
        text = f"{board.fighters[self.who].name} concedes “{self.terms}”, {_SEQUELS[self.scope]}."
        return Menu("Agree to these terms?", "PO-11", [Choice("Action", options)], text=text)

    def suggest(self, board: PositionBoard) -> Reply:
        return Reply("accept", self.terms, self.scope)


class OfferConcession(BoardStep, frozen=True, tag="plead"):
    who: str
    opponent: str

    def run(self, board: PositionBoard, table: Table) -> None:
        if not (fighter := board.up(self.who)):
            return
        word = Reply("refuse") if fighter.hiding else table.ask(Concede(self.who))[0]
        if word.says != "offer":
            pay_for_position(board, table, fighter, -END)
            return
        table.tell("PO-11", "{who} offers a concession: “{terms}”", who=fighter, terms=word.terms)
        table.then(NegotiateTerms(self.who, self.opponent, word.terms, word.scope, to_player=fighter.side == "foes"))


class NegotiateTerms(BoardStep, frozen=True, tag="parley"):
    who: str
    opponent: str
    terms: str
    scope: Scope
    to_player: bool

    def run(self, board: PositionBoard, table: Table) -> None:
        if not (fighter := board.up(self.who)):
            return
        if fighter.hiding:
            pay_for_position(board, table, fighter, -END)
            return
        hero = self.who if fighter.side == "party" else self.opponent
        # No autopilot can read terms, so the WorldKeeper's side of them is never an enemy's to answer.
        (word,) = table.ask(
            ConsiderTerms(hero if self.to_player and board.up(hero) else GM, self.who, self.terms, self.scope)
        )
        if word.says == "accept":
            self._concede(board, table, fighter)
        elif word.says == "offer":
            table.tell("PO-11", "Other terms are named: “{terms}”", terms=word.terms)
            table.then(NegotiateTerms(self.who, self.opponent, word.terms, word.scope, not self.to_player))
        else:
            table.tell("PO-11", "The terms are refused.", tone="miss")
            pay_for_position(board, table, fighter, -END)

    def _concede(self, board: PositionBoard, table: Table, fighter: Fighter) -> None:
        if self.scope != "stays":
            fighter.out = "yielded"
        if self.scope == "ends":
            board.won_on_terms = "foes" if fighter.side == "party" else "party"
        text = "Agreed: {who} concedes “{terms}”, {sequel}."
        table.tell("PO-11", text, tone="good", who=fighter, terms=self.terms, sequel=_SEQUELS[self.scope])
