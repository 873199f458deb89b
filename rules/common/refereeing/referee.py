"""The base of each system's referee, and of the steps that all systems share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from rules.common.battlefield import Battlefield, C, F
from rules.common.combat import Combatant, Outcome
from rules.common.documents import Changes
from rules.common.fighter_step import AboutOne
from rules.common.fortifications import Fortification
from rules.common.hiding import reveal_adjacent
from rules.common.joining import listeners, watchers, with_their_groups
from rules.common.moving.walkable import has_room, make_room
from rules.common.setup import ON_CALL, Entrant
from rules.common.sieges import RULE as SIEGE_RULE
from rules.common.sieges import Blow, battered_by, land_blow
from rules.engine.steps import Step, Table

_VERDICTS = {"party": "The party has won.", "foes": "The foes have won.", "draw": "The fight ends with no victor."}
AS_A_ROUND_BEGINS: list[Callable[[Battlefield[Any], Table], None]] = []
AS_A_FIGHT_ENDS: list[Callable[[Battlefield[Any], Table, Combatant], None]] = []
"""Abilities register in these two, since they are made of the steps here."""
_REFEREES: dict[type[Battlefield[Any]], "Referee[Any, Any]"] = {}


class Referee(ABC, Generic[F, C]):
    """How one system keeps its board sound when the GM steps in, or people come and go."""

    joining_rule: ClassVar[str] = ""
    ending_rule: ClassVar[str] = ""
    door_rule: ClassVar[str] = ""
    improvising_rule: ClassVar[str] = ""
    uses_squares: ClassVar[bool] = True

    def __init__(self, board_type: type[F]) -> None:
        _REFEREES[board_type] = self

    @abstractmethod
    def next_round(self) -> Step[F]:
        """The step that takes up a fight with nothing left on its agenda."""

    @abstractmethod
    def skip_turn(self, board: F, table: Table, fighter: C, improvised: bool) -> None:
        """Skip the turn that is waiting, or else the next. If `improvised`, its action is spent."""

    @abstractmethod
    def end_fight_effects(self, board: F, table: Table, fighter: C) -> None:
        """End whatever lasts only for a fight."""

    def before_leaving(self, board: F, table: Table, fighter: C) -> None:
        """Prepare for a fighter to leave the board. Nothing else on it may go on naming them."""
        self.end_fight_effects(board, table, fighter)

    def after_giving_up(self, board: F, table: Table, fighter: C) -> None:
        """End what a fighter who has just yielded or fled was doing or keeping up."""
        return

    def after_taking_up_arms(self, board: F, table: Table, fighter: C) -> None:
        """Ready a fighter who has just taken up arms again."""
        return

    def order_newcomers(self, board: F, table: Table) -> None:
        """Give whoever has been brought in during a round a place in it."""
        return

    def after_move(self, board: F, table: Table) -> None:
        """What follows from anyone standing somewhere new."""
        if self.uses_squares:
            look_around(board, table)

    def before_placing(self, board: F, fighter: C) -> None:
        """Prepare for the GM to put a fighter on another square."""
        return

    def replace_sheet(self, board: F, table: Table, fighter: C, sheet: Any) -> None:
        """Take on new figures as they are, and mend whatever they no longer allow."""
        was_up = fighter.is_up
        fighter.take_sheet(sheet, board.round)
        board.note_abilities(fighter)
        board.recount()
        table.tell("", "The GM changes {who}'s stats.", tone="" if fighter.is_open else "secret", who=fighter)
        if fighter.is_up and not was_up:
            make_room(board, fighter)
        self.after_move(board, table)

    def changes_for_figure(self, figure: str, value: int) -> Changes:
        """All that changes on a sheet when the GM sets one figure."""
        return {figure: value}

    def defers_improvising(self, board: F, fighter: C, attempt: str) -> bool:
        """Whether an improvised action must wait, in which case the system has it adjudicated later."""
        return False

    def roll_blow(self, board: F, table: Table, fighter: C) -> Blow:
        """The damage of a weapon against a wall or gate, which makes no defence. By default, the GM must give it."""
        return Blow(0)

    def add_entrants(self, board: F, table: Table, entrants: Sequence[Entrant]) -> None:
        board.reserves = [entrant for entrant in board.reserves if entrant not in entrants]
        for entrant in entrants:
            if not has_room(board, entrant, entrant.size):
                table.tell(self.joining_rule, "There is no room for {name} to join.", tone="secret", name=entrant.name)
                if entrant.wave:
                    board.reserves.append(replace(entrant, wave=ON_CALL))
            elif entrant.id not in board.fighters:
                make_room(board, fighter := board.enter(entrant))
                table.tell(self.joining_rule, "{who} joins the fight.", who=fighter)
        self.after_move(board, table)

    def close(self, board: F, table: Table, outcome: Outcome) -> None:
        # Whoever was summoned for a while leaves the board as it ends.
        for fighter in list(board.fighters.values()) if board.has_abilities else ():
            end_abilities(board, table, fighter)
        for fighter in board.fighters.values():
            self.end_fight_effects(board, table, fighter)
        board.ended = outcome
        table.tell(self.ending_rule, _VERDICTS[outcome], tone="heading")


def end_abilities(board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
    """End what abilities have given for a fight at most, and give back the uses that come back after one."""
    for end in AS_A_FIGHT_ENDS:
        end(board, table, fighter)


def referee_of(board: Battlefield[Any]) -> Referee[Any, Any]:
    return next(_REFEREES[kind] for kind in type(board).__mro__ if kind in _REFEREES)


def begin_round(board: Battlefield[Any], table: Table, rule: str, title: str = "Round") -> None:
    """Count a new round, announce it, and let in the wave that is due and whoever has noticed the fight."""
    board.round += 1
    table.tell(rule, "{title} {number}", tone="heading", title=title, number=board.round)
    if board.has_abilities:
        for begin in AS_A_ROUND_BEGINS:
            begin(board, table)
    if board.fortifications and board.round > 1 and referee_of(board).uses_squares:
        table.then(*[Batter(foe.id) for foe in board.up_on("foes") if battered_by(board, foe)])
    if board.reserves:
        due = [entrant.id for entrant in board.reserves if 0 < entrant.wave <= board.round]
        # There is nothing to hear until a round has been fought.
        if ids := {*due, *watchers(board), *(listeners(board) if board.round > 1 else ())}:
            referee_of(board).add_entrants(board, table, with_their_groups(ids, board.reserves))


def batter(board: Battlefield[Any], table: Table, fighter: Combatant, target: Fortification) -> None:
    blow = referee_of(board).roll_blow(board, table, fighter)
    table.tell(SIEGE_RULE, "{who} strikes {name}.", *blow.working, who=fighter, name=target.name)
    land_blow(board, table, target, blow)
    referee_of(board).after_move(board, table)


def look_around(board: Battlefield[Any], table: Table) -> None:
    """What a move or a door brings to light: the hidden who are adjacent, and the fight to those waiting elsewhere."""
    if board.hidden():
        reveal_adjacent(board, table)
    if board.reserves and board.round and watchers(board):
        table.then(JoinOnSight())


class SharedStep(Step[Any], frozen=True):
    """A step that any system's fight can hold. A system uses one as it is, and never inherits from it."""


class SharedFighterStep(AboutOne[Any, Combatant], SharedStep, frozen=True):
    pass


class JoinOnSight(SharedStep, frozen=True, tag="join_on_sight"):
    def run(self, board: Battlefield[Any], table: Table) -> None:
        if ids := watchers(board):
            referee_of(board).add_entrants(board, table, with_their_groups(ids, board.reserves))
            referee_of(board).order_newcomers(board, table)


class Batter(SharedFighterStep, frozen=True, tag="batter"):
    """A foe who is shut out strikes what it stands against, as a round begins."""

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        if target := battered_by(board, fighter):
            batter(board, table, fighter, target)
