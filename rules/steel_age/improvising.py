"""Something that no rule covers: the player describes it and the GM decides (SA-38)."""

from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table
from rules.steel_age.board import Battle, FighterStep
from rules.steel_age.conditions import break_off
from rules.steel_age.fighter import Fighter


class WasItSpent(Question[Battle, Decision], frozen=True):
    who: str
    text: str

    purpose = "improvised"
    answer_type = Decision

    def menu(self, board: Battle) -> Menu:
        advice = f"“{self.text}” Call for a check and apply the result with the GM tools, then say what it cost."
        return yes_or_no(
            f"{board.fighters[self.who].name} tries something", "SA-38", "It spent the action", "It was free", advice
        )

    def suggest(self, board: Battle) -> Decision:
        return Decision(yes=True)


class Improvise(FighterStep, frozen=True, tag="improvise"):
    text: str

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        table.tell("SA-38", "{who} tries something else: “{what}”", who=fighter, what=self.text)
        if board.phase == "declare":
            # Judged once the others have declared, so that their prompts aren't taken from under them.
            fighter.now.improvising = self.text
        else:
            table.then(Adjudicate(fighter.id, self.text))


class Adjudicate(FighterStep, frozen=True, tag="adjudicate"):
    text: str

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        fighter.now.improvising = ""
        if table.ask(WasItSpent(GM, fighter.id, self.text))[0].yes:
            fighter.now.spent = board.phase
            table.tell("SA-38", "That is the action of {who}.", tone="quiet", who=fighter)
            break_off(table, fighter, "something else comes first")
        else:
            table.tell("SA-38", "{who} can still act.", tone="quiet", who=fighter)
