"""The shape of a round, from the Opening Order to the end of the fight (SA-20)."""

from rules.common.combat import Outcome
from rules.common.hiding import reveal_adjacent
from rules.common.refereeing.referee import begin_round, referee_of
from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table
from rules.steel_age.combat.aftermath import Aftermath
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard
from rules.steel_age.combat.clash import Clashes
from rules.steel_age.combat.declarations import Declare
from rules.steel_age.combat.initiative import fix_order
from rules.steel_age.combat.press import EndMelee, Presses
from rules.steel_age.combat.turns import Segment, Withdraw


class Phase(BoardStep, frozen=True, tag="phase"):
    """Starts a phase. It is a step of its own, so that screens show the phase while the next step waits."""

    name: str

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        board.phase = self.name
        if self.name == "opening":
            reveal_adjacent(board, table)
        if self.name not in ("clash", "press"):
            fix_order(board, table)
        if self.name in ("opening", "closing"):
            self._plan_turns(board, table)

    def _plan_turns(self, board: SteelAgeBoard, table: Table) -> None:
        segments, withdrawals = [], []
        for id in board.order:
            fighter = board.fighters[id]
            if fighter.life != "dead":
                segments.append(Segment(id))
            if fighter.now.disengaging and self.name == "closing":
                withdrawals.append(Withdraw(id))
        table.then(*segments, *withdrawals)


class Round(BoardStep, frozen=True, tag="round"):
    def run(self, board: SteelAgeBoard, table: Table) -> None:
        # A roll that an ability asks for as the round begins would otherwise show under its Aftermath.
        if board.round and board.has_abilities:
            board.phase = "opening"
        begin_round(board, table, "SA-20")
        table.then(*_ROUND)


class AskToFightOn(Question[SteelAgeBoard, Decision], frozen=True):
    purpose = "fight_on"
    answer_type = Decision

    def menu(self, board: SteelAgeBoard) -> Menu:
        bleeding = ", ".join(fighter.name for fighter in board.fighters.values() if fighter.life == "bleeding")
        return yes_or_no(
            "The fight is decided", "SA-65", "Play another round", "End the fight", f"Bleeding Out: {bleeding}."
        )

    def suggest(self, board: SteelAgeBoard) -> Decision:
        party = [fighter for fighter in board.fighters.values() if fighter.side == "party"]
        return Decision(yes=board.outcome == "party" and any(fighter.life == "bleeding" for fighter in party))


def _someone_bleeds(board: SteelAgeBoard) -> bool:
    return any(fighter.life == "bleeding" for fighter in board.fighters.values())


def _captors(board: SteelAgeBoard) -> Outcome | None:
    """The foes have won once all of the party who are up are bound, since nobody is left to free them (SA-67)."""
    for fighter in board.up_on("party"):
        if "bound" not in fighter.conditions:
            return None
    return None if "party" in board.expected_sides else "foes"


class EndRound(BoardStep, frozen=True, tag="end_round"):
    """Ends the fight if it is decided, or else starts the next round (SA-65)."""

    def run(self, board: SteelAgeBoard, table: Table) -> None:
        outcome = board.outcome or _captors(board)
        if outcome is None or (_someone_bleeds(board) and table.ask(AskToFightOn(GM))[0].yes):
            table.then(Round())
        else:
            referee_of(board).close(board, table, outcome)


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
