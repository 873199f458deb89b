"""Things that befall someone, as plain data. Each is one step, which every system carries out by its own rules."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.common.battlefield import Battlefield
from rules.common.checking.system_checks import checks_of
from rules.common.combat import Combatant
from rules.common.entries import MAX_NAME
from rules.common.holdings.trade import Payment
from rules.common.moving.walkable import make_room, taken_by_others
from rules.common.refereeing.referee import SharedFighterStep, referee_of
from rules.common.spacing import direction_to
from rules.common.stunts.system_stunts import stunts_of
from rules.common.things import Thing, added
from rules.engine.footprints import spots_over
from rules.engine.formula import Formula, Term
from rules.engine.geometry import HEADINGS
from rules.engine.maps import Square, square_name
from rules.engine.notation import read
from rules.engine.pool import Pool
from rules.engine.rolls import Roll
from rules.engine.steps import Step, Table

LONGEST_PUSH = 6
ON_A_TRAP: list[Callable[[str, str], Step[Any]]] = []
"""What follows from landing on one, given who and which. Traps register it, since they are made of these steps."""


def read_harm(dice: str) -> Formula:
    """Raises `Malformed`.

    >>> [str(read_harm(dice)) for dice in ("2d6 + 1", "3")]
    ['2d6+1', '3']
    """
    if re.fullmatch(r"\s*[0-9]{1,3}\s*", dice):
        return Formula((Term(Pool((), flat=int(dice))),))
    return read(dice)


class Narrate(SharedFighterStep, frozen=True, tag="narrate"):
    words: Annotated[str, Meta(max_length=2000)]
    """They follow the fighter's name."""

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        table.tell("", "{who} {words}", who=fighter, words=self.words)


class DealHarm(SharedFighterStep, frozen=True, tag="deal_harm"):
    dice: Annotated[str, Meta(max_length=100)]
    """Such as 2d6+1, or a plain number."""
    cause: Annotated[str, Meta(max_length=80)] = ""

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        terms, checks = read_harm(self.dice).terms, checks_of(board)
        rolled = table.roll(*[Roll(fighter.id, "harm", "Harm", term.pool) for term in terms])
        amount = max(
            0, min(sum(term.worth(one.raw) for term, one in zip(terms, rolled, strict=True)), checks.most_harm)
        )
        words = {"who": fighter, "cause": self.cause or "Harm", "amount": amount}
        table.tell("", "{cause}: {amount} against {who}.", *[one for one in rolled if one.faces], tone="quiet", **words)
        if amount:
            table.then(checks.harm_step(fighter.id, amount, self.cause))


class InflictCondition(SharedFighterStep, frozen=True, tag="inflict_condition"):
    condition: Annotated[str, Meta(max_length=60)]
    """A key of the system's `stunts.conditions`."""

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        stunts = stunts_of(board)
        if self.condition in stunts.conditions(board) and not (fighter.is_dead or fighter.has_fled):
            table.then(stunts.condition_step(fighter.id, self.condition))


class Push(SharedFighterStep, frozen=True, tag="push"):
    """Straight away from someone, until a wall or anyone standing is in the way."""

    away_from: str
    distance: Annotated[int, Meta(ge=1, le=LONGEST_PUSH)] = 1

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        if fighter.has_fled:
            return
        if step := stunts_of(board).push_step(self.who, self.away_from, self.distance):
            table.then(step)
        elif path := self._path(board, fighter):
            _carry(board, table, fighter, path, "{who} is pushed back")
        else:
            table.tell("", "{who} has nowhere to be pushed.", tone="quiet", who=fighter)

    def _path(self, board: Battlefield[Any], fighter: Combatant) -> list[Square]:
        pusher = (board.fighters | board.departed).get(self.away_from, fighter)
        if away := direction_to(pusher, fighter):
            across, down = HEADINGS[away]
        else:
            across, down = (-part for part in HEADINGS[fighter.facing])
        taken = spots_over(taken_by_others(board, fighter), fighter.size)
        here, path = fighter.at, []
        for _ in range(self.distance):
            onward = here[0] + across, here[1] + down
            if onward in taken or onward not in board.grid.for_size[fighter.size].steps[here]:
                break
            path.append(here := onward)
        return path


class MoveTo(SharedFighterStep, frozen=True, tag="move_to"):
    """Over whatever lies between. If the square is taken, to the nearest that is free."""

    square: Square

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        if not fighter.has_fled:
            _carry(board, table, fighter, [self.square], "{who} moves")


def _carry(board: Battlefield[Any], table: Table, fighter: Combatant, path: Sequence[Square], text: str) -> None:
    """Move someone who isn't walking. One of the party stops on the first trap, and sets it off."""
    referee, traps = referee_of(board), board.obstacles.traps if fighter.side == "party" else ()
    trapped = spots_over((trap.at for trap in traps), fighter.size)
    referee.before_placing(board, fighter)
    board.put_at(fighter, next((square for square in path if square in trapped), path[-1]))
    make_room(board, fighter)
    table.tell(
        "", f"{text}." if board.mapless else f"{text} to {{square}}.", who=fighter, square=square_name(fighter.at)
    )
    table.then(*[step(fighter.id, trap.id) for trap in traps if trap.at in fighter.squares for step in ON_A_TRAP])
    referee.after_move(board, table)


class GainThing(SharedFighterStep, frozen=True, tag="gain_thing"):
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    thing: Thing | None = None
    """What the name means in the campaign's catalogue."""

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        thing = self.thing or Thing(self.name)
        fighter.sheet = replace(fighter.sheet, things=added(fighter.sheet.things, thing))
        board.note_abilities(fighter)
        table.tell("", "{who} gains {thing}.", tone="good", who=fighter, thing=thing.label)
        if is_between_fights(board):
            fighter.transact(Payment(f"{fighter.name} gains {thing.label}", gained=thing))


def is_between_fights(board: Battlefield[Any]) -> bool:
    return not board.round and all(one.side == "party" for one in board.fighters.values())
