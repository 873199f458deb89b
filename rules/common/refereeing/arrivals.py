"""Joining a fight that has begun, leaving it, and its end."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant, Outcome
from rules.common.joining import with_their_groups
from rules.common.orders import Who
from rules.common.placement import free_square
from rules.common.refereeing.referee import SharedFighterStep, SharedStep, end_abilities, referee_of
from rules.common.setup import Entrant
from rules.common.spacing import squares_around, squares_of
from rules.engine.steps import Table

_WINNERS = {"": "As the fight stands", "party": "The party", "foes": "The foes", "draw": "Nobody"}


def _out_of_reach(board: Battlefield[Any], entrant: Entrant) -> Entrant:
    """Place a hidden entrant away from every enemy, since beside one it would be found at once."""
    taken = squares_of(board.fighters.values())
    taken.update(*[squares_around(board.grid, one) for one in board.fighters.values() if one.side != entrant.side])
    return replace(entrant, at=free_square(board.grid, entrant.at, taken, entrant.size))


class Arrive(SharedStep, frozen=True, tag="arrive"):
    entrant: Entrant

    def run(self, board: Battlefield[Any], table: Table) -> None:
        side = [one for one in board.fighters.values() if one.side == self.entrant.side]
        # They turn up beside whoever of their side is furthest from the fighting.
        present = [one for one in side if not (one.hiding or one.has_fled)]
        friend = min(present, key=lambda one: bool(board.adjacent_hostiles(one)), default=None)
        entrant = replace(self.entrant, at=friend.at, facing=friend.facing) if friend else self.entrant
        referee_of(board).add_entrants(board, table, [_out_of_reach(board, entrant) if entrant.hidden else entrant])
        referee_of(board).order_newcomers(board, table)


class CallWave(SharedStep, frozen=True, tag="wave"):
    called: Annotated[tuple[str, ...], Meta(title="Who arrives now", min_length=1, extra={"source": "reserve"})]

    def run(self, board: Battlefield[Any], table: Table) -> None:
        referee_of(board).add_entrants(board, table, with_their_groups(self.called, board.reserves))
        referee_of(board).order_newcomers(board, table)


class Remove(SharedFighterStep, frozen=True, tag="remove"):
    who: Who

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        referee = referee_of(board)
        end_abilities(board, table, fighter)
        if fighter.id in board.departed:
            # It was summoned, and has gone as that ended.
            return
        referee.before_leaving(board, table, fighter)
        table.tell(referee.ending_rule, "{who} leaves the fight.", who=fighter)
        board.departed[fighter.id] = board.fighters.pop(fighter.id)
        board.recount()


class End(SharedStep, frozen=True, tag="end"):
    winner: Annotated[Outcome | None, Meta(extra={"choices": _WINNERS})] = None

    def run(self, board: Battlefield[Any], table: Table) -> None:
        referee_of(board).close(board, table, self.winner or board.outcome or "draw")


class Resume(SharedStep, frozen=True, tag="resume"):
    def run(self, board: Battlefield[Any], table: Table) -> None:
        board.ended, referee = None, referee_of(board)
        table.tell(referee.ending_rule, "The fight goes on.")
        table.then(referee.next_round())
