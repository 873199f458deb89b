"""The shape of a round, from the Opening Order to the end of the fight (SA-20)."""

from rules.common.combat import Outcome
from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table
from rules.steel_age.aftermath import Aftermath, tire
from rules.steel_age.arrivals import arrive
from rules.steel_age.board import Battle, BattleStep
from rules.steel_age.clash import Clashes
from rules.steel_age.conditions import break_off
from rules.steel_age.declare import Declare
from rules.steel_age.fighter import Fighter, ThisRound
from rules.steel_age.hiding import reveal_the_found
from rules.steel_age.order import fix_order
from rules.steel_age.press import EndMelee, Presses
from rules.steel_age.segments import Segment, Withdraw

_VERDICTS = {"party": "The party has won.", "foes": "The foes have won.", "draw": "The fight ends with no victor."}


class Phase(BattleStep, frozen=True, tag="phase"):
    """A step of its own, so that screens show the phase while the next step waits."""

    name: str

    def run(self, board: Battle, table: Table) -> None:
        board.phase = self.name
        if self.name == "opening":
            reveal_the_found(board, table)
        if self.name not in ("clash", "press"):
            fix_order(board, table)
        if self.name in ("opening", "closing"):
            table.then(*[Segment(id) for id in board.order if board.fighters[id].life != "dead"])
        if self.name == "closing":
            table.then(*[Withdraw(id) for id in board.order if board.fighters[id].now.disengaging])


class Round(BattleStep, frozen=True, tag="round"):
    def run(self, board: Battle, table: Table) -> None:
        board.round += 1
        table.tell("SA-20", "Round {number}", tone="heading", number=board.round)
        if due := [entrant for entrant in board.reserves if 0 < entrant.wave <= board.round]:
            arrive(board, table, due)
        table.then(*_ROUND)


class FightOn(Question[Battle, Decision], frozen=True):
    purpose = "fight_on"
    answer_type = Decision

    def menu(self, board: Battle) -> Menu:
        bleeding = ", ".join(fighter.name for fighter in board.fighters.values() if fighter.life == "bleeding")
        return yes_or_no(
            "The fight is decided", "SA-65", "Play another round", "End the fight", f"Bleeding Out: {bleeding}."
        )

    def suggest(self, board: Battle) -> Decision:
        party = [fighter for fighter in board.fighters.values() if fighter.side == "party"]
        return Decision(yes=board.outcome == "party" and any(fighter.life == "bleeding" for fighter in party))


class EndRound(BattleStep, frozen=True, tag="end_round"):
    """SA-65."""

    def run(self, board: Battle, table: Table) -> None:
        outcome = board.outcome
        someone_bleeds = any(fighter.life == "bleeding" for fighter in board.fighters.values())
        if outcome is None or (someone_bleeds and table.ask(FightOn(GM))[0].yes):
            table.then(Round())
        else:
            close(board, table, outcome)


def stand_down(table: Table, fighter: Fighter) -> None:
    """What was begun is paid for, and what lasts only for a fight ends (SA-59)."""
    break_off(table, fighter, "the fight is over")
    if fighter.life != "dead":
        tire(table, fighter, [])
    fighter.conditions = {
        name: causes
        for name, causes in fighter.conditions.items()
        if name in ("asleep", "bound") and not all(cause.working for cause in causes)
    }
    fighter.boons, fighter.sustaining, fighter.momentum, fighter.now = [], [], None, ThisRound()


def close(board: Battle, table: Table, outcome: Outcome) -> None:
    for fighter in board.fighters.values():
        stand_down(table, fighter)
    board.ended = outcome
    table.tell("SA-65", _VERDICTS[outcome], tone="heading")


_ROUND = (
    Phase("opening"),
    Phase("declare"),
    Declare(),
    Phase("clash"),
    Clashes(),
    Phase("press"),
    Presses(),
    EndMelee(),
    Phase("closing"),
    Phase("aftermath"),
    Aftermath(),
    EndRound(),
)
