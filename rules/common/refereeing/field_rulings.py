"""The GM's rulings on where people stand, when they act, and what players see of them."""

from typing import Annotated, Any

from msgspec import Meta

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant, Hiding
from rules.common.hiding import reveal
from rules.common.moving.doors import in_doorway
from rules.common.moving.walkable import taken_by_others
from rules.common.orders import Several, Who
from rules.common.placement import check_fit
from rules.common.refereeing.referee import SharedFighterStep, SharedStep, referee_of
from rules.common.setup import SHOWS
from rules.common.sides import Shows
from rules.engine.errors import Illegal
from rules.engine.events import SECRET
from rules.engine.footprints import footprint
from rules.engine.geometry import DIRECTIONS, Direction
from rules.engine.maps import square_called, square_name
from rules.engine.steps import Table

_SAME = {"": "No change"}
_HIDING = {
    "none": "In plain sight, under its true name",
    "masked": "In sight, keeping its false name",
    "ambush": "Hidden, and attacks when it can",
    "still": "Hidden, and keeps still",
}


class Place(SharedFighterStep, frozen=True, tag="place"):
    who: Who
    square: Annotated[
        str, Meta(max_length=6, description="Such as C4. Leave it empty to stay put. You can also drag a token.")
    ] = ""
    facing: Annotated[Direction | None, Meta(extra={"choices": _SAME | {to: to for to in DIRECTIONS}})] = None

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        at = square_called(self.square, board.grid.map) if self.square else fighter.at
        taken = taken_by_others(board, fighter) if fighter.is_up else ()
        if clash := next((square for square in footprint(at, fighter.size) if square in taken), None):
            raise Illegal(f"{square_name(clash)} is taken.")
        if at != fighter.at:
            check_fit(board.grid, fighter.name, at, fighter.size)
            referee_of(board).before_placing(board, fighter)
        board.put_at(fighter, at)
        fighter.facing = self.facing or fighter.facing
        text = "{who} is at {square}, facing {facing}." if self.facing else "{who} is at {square}."
        table.tell("", text, who=fighter, square=square_name(at), facing=fighter.facing)
        referee_of(board).after_move(board, table)


class SkipTurn(SharedFighterStep, frozen=True, tag="skip_turn"):
    who: Who

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        table.tell("", "{who} skips this turn.", who=fighter)
        referee_of(board).skip_turn(board, table, fighter, improvised=False)


class ToggleDoor(SharedStep, frozen=True, tag="swing_door"):
    door: Annotated[str, Meta(extra={"source": "door"})]

    def run(self, board: Battlefield[Any], table: Table) -> None:
        if self.door in board.grid.doors:
            if blocker := in_doorway(board, self.door):
                raise Illegal(f"{blocker.name} is in the doorway.")
            board.grid, referee = board.grid.toggled(self.door), referee_of(board)
            if self.door in board.obstacles.doors:
                board.obstacles = board.obstacles.without_door(self.door)
            board.recount()
            table.tell(referee.door_rule, "A door opens." if self.door in board.grid.opened else "A door shuts.")
            referee.after_move(board, table)


def _unmask(table: Table, fighter: Combatant) -> None:
    if fighter.true_name:
        alias, fighter.name, fighter.true_name = fighter.name, fighter.true_name, ""
        table.tell("", "{alias} is unmasked as {who}.", tone="grave", alias=alias, who=fighter)


class Unmask(SharedFighterStep, frozen=True, tag="unmask"):
    who: Annotated[str, Meta(extra={"source": "masked"})]

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        _unmask(table, fighter)


class SetVisibility(SharedStep, frozen=True, tag="veil"):
    whom: Annotated[Several, Meta(extra={"source": "foe"})]
    shows: Annotated[Shows | None, Meta(title="Players see", extra={"choices": _SAME | SHOWS})] = None
    hiding: Annotated[str, Meta(extra={"choices": _SAME | _HIDING})] = ""
    alias: Annotated[
        str, Meta(title="False name", max_length=60, description="Players see a hood in place of its emblem.")
    ] = ""

    def run(self, board: Battlefield[Any], table: Table) -> None:
        for number, foe in enumerate(board.named(self.whom), 1):
            foe.shows = self.shows or foe.shows
            true_name = foe.true_name or foe.name
            if self.alias and self.alias != true_name:
                foe.name = f"{self.alias[:56]} {number}" if len(self.whom) > 1 else self.alias
                foe.true_name = true_name
            elif self.alias or self.hiding == "none":
                _unmask(table, foe)
            if self.hiding in ("none", "masked"):
                reveal(table, foe)
            elif self.hiding:
                self._hide(board, foe, "still" if self.hiding == "still" else "ambush")
            table.tell("", "The GM changes what players see of {who}.", tone=SECRET, who=foe)

    def _hide(self, board: Battlefield[Any], foe: Combatant, hiding: Hiding) -> None:
        if referee_of(board).uses_squares and any(board.can_touch(foe, enemy) for enemy in board.hostiles(foe)):
            raise Illegal(f"{foe.name} is next to an enemy, and can't hide.")
        foe.hiding = hiding
        board.recount()


class PlayByHand(SharedStep, frozen=True, tag="by_hand"):
    whom: Annotated[Several, Meta(extra={"source": "lurking"})]
    by_hand: Annotated[bool, Meta(title="I play them while they are hidden")] = True

    def run(self, board: Battlefield[Any], table: Table) -> None:
        for foe in board.named(self.whom):
            foe.by_hand = self.by_hand
            text = "The GM now plays {who}." if self.by_hand else "{who} acts by itself while hidden."
            table.tell("", text, tone=SECRET, who=foe)


class ShowOdds(SharedStep, frozen=True, tag="open_odds"):
    open: Annotated[bool, Meta(title="Players see their odds against every foe")] = True

    def run(self, board: Battlefield[Any], table: Table) -> None:
        board.open_odds = self.open
        table.tell("", f"Odds against the foes are {'now' if self.open else 'no longer'} shown.")
