"""Stepping on a trap or a trigger, in a fight or out of one."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.checking.effects import ON_A_TRAP, DealHarm, Narrate
from rules.common.checking.steps import Attempt
from rules.common.combat import Combatant
from rules.common.comments import without_comments
from rules.common.obstacles import Trap
from rules.common.refereeing.referee import SharedFighterStep
from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table


class DoesItGoOff(Question[Any, Decision], frozen=True):
    who: str
    trap: Trap

    purpose = "trigger"
    answer_type = Decision

    def menu(self, board: Battlefield[Any]) -> Menu:
        title = f"{board.fighters[self.who].name} steps on {self.trap.in_a_sentence}"
        return yes_or_no(title, "", "Set it off", "Let it pass", self.trap.note)

    def suggest(self, board: Battlefield[Any]) -> Decision:
        return Decision(yes=True)


class StepOnTrap(SharedFighterStep, frozen=True, tag="step_on_trap"):
    """One of the board's own."""

    trap: str

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        trap = next((one for one in board.obstacles.traps if one.id == self.trap), None)
        if not (trap and trap.at in fighter.squares and fighter.is_up):
            return
        if trap.runs_itself or table.ask(DoesItGoOff(GM, fighter.id, trap))[0].yes:
            board.obstacles = board.obstacles.after_springing(trap)
            table.then(SpringTrap(fighter.id, trap))


class SpringTrap(SharedFighterStep, frozen=True, tag="spring_trap"):
    trap: Trap

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        trap = self.trap
        if trap.can_be_found:
            table.tell("", "{who} sets off {trap}.", tone="grave", who=fighter, trap=trap.in_a_sentence)
        if words := without_comments(trap.words).strip():
            table.tell("", "{words}", words=words)
        if trap.harm:
            escape, harm = Narrate(self.who, "gets clear."), DealHarm(self.who, trap.harm, trap.title)
            table.then(Attempt(self.who, "avoid", trap.avoid, (escape,), (harm,), is_forced=True))


ON_A_TRAP.append(StepOnTrap)
