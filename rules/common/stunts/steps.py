"""A stunt's course: it is described, the GM sets its terms, its player accepts them, and it is rolled."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.checking.effects import is_between_fights
from rules.common.combat import Combatant
from rules.common.refereeing.referee import SharedFighterStep, referee_of
from rules.common.stunts.card import StuntCard
from rules.common.stunts.stakes import Stunt, Terms
from rules.common.stunts.system_stunts import stunts_of
from rules.engine.board import GM
from rules.engine.events import SECRET
from rules.engine.fight_state import FightState
from rules.engine.menu import Choice, Decision, Menu, Option
from rules.engine.steps import Question, Table


def _tell(board: Battlefield[Any], table: Table, text: str, tone: str = "quiet", **words: object) -> None:
    table.tell(referee_of(board).improvising_rule, text, tone=tone, **words)


def _call_off(board: Battlefield[Any], table: Table, fighter: Combatant, why: str) -> None:
    can_act = fighter.is_up and not is_between_fights(board)
    _tell(board, table, why + (" {who} can still act." if can_act else ""), who=fighter)


class Improvise(SharedFighterStep, frozen=True, tag="improvise"):
    text: str

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        _tell(board, table, "{who} tries a stunt: “{what}”", "", who=fighter, what=self.text)
        if not referee_of(board).defers_improvising(board, fighter, self.text):
            table.then(Adjudicate(fighter.id, self.text))


class Adjudicate(SharedFighterStep, frozen=True, tag="adjudicate"):
    text: str

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        if not fighter.is_up:
            _call_off(board, table, fighter, "{who} is in no state for the stunt.")
            return
        card = StuntCard(GM, fighter.id, self.text)
        (answer,) = table.ask(card)
        stunt = card.stunt(board, answer)
        if answer["verdict"] == "refuse":
            _call_off(board, table, fighter, "The GM turns the stunt down.")
        elif answer["verdict"] == "allow":
            _tell(board, table, "The GM allows {who}'s stunt, with no roll.", "good", who=fighter)
            table.then(EndStunt(fighter.id, stunt.terms.is_free))
        else:
            # A foe's chance would give its figures away.
            tone, named = "" if fighter.side == "party" else SECRET, board.named(one.whom for one in stunt.stakes)
            words = {"who": fighter, "check": stunt.check_in_words, "stakes": stunt.sentence(), "about": named}
            _tell(board, table, "The GM offers {who}: {check}. {stakes}", tone, **words)
            table.then(OfferStunt(fighter.id, self.text, stunt.terms))


class AcceptStakes(Question[Any, Decision], frozen=True):
    terms: Terms

    purpose = "accept_stunt"
    answer_type = Decision

    def menu(self, board: Battlefield[Any]) -> Menu:
        stunt = Stunt(board, board.fighters[self.owner], self.terms)
        in_fight = not is_between_fights(board)
        cost = "" if not in_fight else "It costs no action" if self.terms.is_free else "It spends your action"
        options = [
            Option("Accept", {"yes": True}, cost),
            Option("Withdraw", {"yes": False}, "You keep your turn" if in_fight else ""),
        ]
        rule, sentence = referee_of(board).improvising_rule, stunt.sentence(to_actor=True)
        return Menu(stunt.check_in_words, rule, buttons=Choice("The stunt", options), text=sentence)

    def suggest(self, board: Battlefield[Any]) -> Decision:
        return Decision(yes=True)

    def is_foregone(self, board: Battlefield[Any]) -> bool:
        return any(one.side == "foes" for one in board.named([self.owner]))


class OfferStunt(SharedFighterStep, frozen=True, tag="offer_stunt"):
    text: str
    terms: Terms

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        stunt = Stunt(board, fighter, self.terms)
        if not fighter.is_up:
            _call_off(board, table, fighter, "{who} is in no state for the stunt.")
        elif stunt.objection:
            _tell(board, table, "Things have changed, so the GM looks at {who}'s stunt again.", who=fighter)
            table.then(Adjudicate(fighter.id, self.text))
        elif table.ask(AcceptStakes(fighter.id, self.terms))[0].yes:
            table.then(stunt.attempt(), EndStunt(fighter.id, self.terms.is_free))
        else:
            _call_off(board, table, fighter, "{who} thinks better of it.")


class EndStunt(SharedFighterStep, frozen=True, tag="end_stunt"):
    is_free: bool = False

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        if is_between_fights(board) or not fighter.is_up:
            return
        _tell(board, table, "{who} can still act." if self.is_free else "{who}'s action is spent.", who=fighter)
        if not self.is_free:
            referee_of(board).skip_turn(board, table, fighter, improvised=True)


def is_being_agreed(fight: FightState[Any, Any]) -> bool:
    """Whether a stunt has been described, and has yet to be accepted."""
    waits = any(isinstance(step, Improvise | Adjudicate | OfferStunt) for step in fight.agenda)
    return waits or stunts_of(fight.board).has_deferred(fight.board)


def stunters(fight: FightState[Any, Any]) -> set[str]:
    """Those whose stunts are on the agenda."""
    return {step.who for step in fight.agenda if isinstance(step, Improvise | Adjudicate | OfferStunt | EndStunt)}


def is_under_way(fight: FightState[Any, Any]) -> bool:
    return bool(stunters(fight)) or is_being_agreed(fight)
