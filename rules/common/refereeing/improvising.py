"""Something that no rule covers: the player describes it and the GM decides."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.refereeing.referee import SharedFighterStep, referee_of
from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table


class WasItSpent(Question[Any, Decision], frozen=True):
    who: str
    text: str

    purpose = "improvised"
    answer_type = Decision

    def menu(self, board: Battlefield[Any]) -> Menu:
        title = f"{board.fighters[self.who].name} tries something"
        advice = f"“{self.text}” Call for a roll and apply the result with the GM tools, then say what it cost."
        return yes_or_no(title, referee_of(board).improvising_rule, "It spent the action", "It was free", advice)

    def suggest(self, board: Battlefield[Any]) -> Decision:
        return Decision(yes=True)


class Improvise(SharedFighterStep, frozen=True, tag="improvise"):
    text: str

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        referee = referee_of(board)
        table.tell(referee.improvising_rule, "{who} tries something else: “{what}”", who=fighter, what=self.text)
        if not referee.defers_improvising(board, fighter, self.text):
            table.then(Adjudicate(fighter.id, self.text))


class Adjudicate(SharedFighterStep, frozen=True, tag="adjudicate"):
    text: str

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        referee = referee_of(board)
        if table.ask(WasItSpent(GM, fighter.id, self.text))[0].yes:
            table.tell(referee.improvising_rule, "{who}'s action is spent.", tone="quiet", who=fighter)
            referee.skip_turn(board, table, fighter, improvised=True)
        else:
            table.tell(referee.improvising_rule, "{who} can still act.", tone="quiet", who=fighter)
