from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from rules.common.battlefield import Battlefield, C, F
from rules.common.combat import Combatant, Outcome
from rules.common.documents import Changes
from rules.common.fighter_step import AboutOne
from rules.common.hiding import reveal_the_found
from rules.common.moving.walkable import make_room
from rules.common.setup import Entrant
from rules.engine.steps import Step, Table

_VERDICTS = {"party": "The party has won.", "foes": "The foes have won.", "draw": "The fight ends with no victor."}
_REFEREES: dict[type[Battlefield[Any]], "Referee[Any, Any]"] = {}


class Referee(ABC, Generic[F, C]):
    """How one system keeps its board sound when the GM steps in, or people come and go."""

    joining_rule: ClassVar[str] = ""
    ending_rule: ClassVar[str] = ""
    door_rule: ClassVar[str] = ""
    improvising_rule: ClassVar[str] = ""
    minds_squares: ClassVar[bool] = True

    def __init__(self, board_type: type[F]) -> None:
        _REFEREES[board_type] = self

    @abstractmethod
    def next_round(self) -> Step[F]:
        """The step that takes up a fight with nothing left on its agenda."""

    @abstractmethod
    def forfeit(self, board: F, table: Table, fighter: C, improvised: bool) -> None:
        """The turn that is waiting, or else the next, is skipped. If `improvised`, its action is spent."""

    @abstractmethod
    def stand_down(self, board: F, table: Table, fighter: C) -> None:
        """End whatever lasts only for a fight."""

    def dismiss(self, board: F, table: Table, fighter: C) -> None:
        """Just before a fighter leaves the board. Nothing else on it may go on naming them."""
        self.stand_down(board, table, fighter)

    def welcome(self, board: F, table: Table) -> None:
        """Give whoever has been brought in during a round a place in it."""
        return

    def settle(self, board: F, table: Table) -> None:
        """What follows from anyone standing somewhere new."""
        if self.minds_squares:
            reveal_the_found(board, table)

    def displace(self, board: F, fighter: C) -> None:
        """Just before the GM puts a fighter on another square."""
        return

    def adopt(self, board: F, table: Table, fighter: C, sheet: Any) -> None:
        """Take on new figures as they are, and mend whatever they no longer allow."""
        was_up = fighter.is_up
        fighter.take_sheet(sheet, board.round)
        table.tell("", "The figures of {who} are changed.", tone="" if fighter.is_open else "secret", who=fighter)
        if fighter.is_up and not was_up:
            make_room(board, fighter)
        self.settle(board, table)

    def setting(self, figure: str, value: int) -> Changes:
        """All that changes on a sheet when the GM sets one figure."""
        return {figure: value}

    def puts_off(self, board: F, fighter: C, attempt: str) -> bool:
        """Whether an improvised action must wait, in which case the system has it adjudicated later."""
        return False

    def admit(self, board: F, table: Table, entrants: Sequence[Entrant]) -> None:
        board.reserves = [entrant for entrant in board.reserves if entrant not in entrants]
        for entrant in entrants:
            if entrant.id not in board.fighters:
                make_room(board, fighter := board.enter(entrant))
                table.tell(self.joining_rule, "{who} joins the fight.", who=fighter)
        self.settle(board, table)

    def close(self, board: F, table: Table, outcome: Outcome) -> None:
        for fighter in board.fighters.values():
            self.stand_down(board, table, fighter)
        board.ended = outcome
        table.tell(self.ending_rule, _VERDICTS[outcome], tone="heading")


def referee_of(board: Battlefield[Any]) -> Referee[Any, Any]:
    return _REFEREES[type(board)]


def begin_round(board: Battlefield[Any], table: Table, rule: str, title: str = "Round") -> None:
    """Count it, announce it, and let in the wave that is due."""
    board.round += 1
    table.tell(rule, "{title} {number}", tone="heading", title=title, number=board.round)
    if board.reserves and (due := [entrant for entrant in board.reserves if 0 < entrant.wave <= board.round]):
        referee_of(board).admit(board, table, due)


class SharedStep(Step[Any], frozen=True):
    """Any system's fight can hold these. A system uses them as they are, and never inherits from one."""


class SharedFighterStep(AboutOne[Any, Combatant], SharedStep, frozen=True):
    pass
