"""The GM's rulings on where people stand, when they act, and what players see of them."""

from typing import Annotated

from msgspec import Meta

from rules.common.combat import Hiding, Shows
from rules.common.orders import Several, Who
from rules.common.setup import SHOWS
from rules.engine.errors import Illegal
from rules.engine.geometry import DIRECTIONS, Direction
from rules.engine.maps import square_called, square_name
from rules.engine.steps import Table
from rules.steel_age.arrivals import Reorder
from rules.steel_age.board import Battle, BattleStep, FighterStep
from rules.steel_age.conditions import break_off
from rules.steel_age.fighter import Fighter
from rules.steel_age.hiding import reveal
from rules.steel_age.movement import settle

_HIDING = {"none": "In plain sight", "ambush": "Hidden, and attacks when it can", "still": "Hidden, and keeps still"}


class Place(FighterStep, frozen=True, tag="place"):
    who: Who
    square: Annotated[
        str, Meta(max_length=6, description="Such as C4. Empty to stay put. You can also drag a token.")
    ] = ""
    facing: Annotated[Direction | None, Meta(extra={"choices": {"": "No change"} | {to: to for to in DIRECTIONS}})] = (
        None
    )

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        at = square_called(self.square, board.grid.map) if self.square else fighter.at
        if fighter.is_up and any(
            other.at == at and other.is_up and other is not fighter for other in board.fighters.values()
        ):
            raise Illegal(f"{square_name(at)} is taken.")
        fighter.taking_cover &= at == fighter.at
        fighter.at, fighter.facing = at, self.facing or fighter.facing
        table.tell(
            "", "{who} is at {square}, facing {facing}.", who=fighter, square=square_name(at), facing=fighter.facing
        )
        settle(board, table)


class SetOrder(FighterStep, frozen=True, tag="set_order"):
    who: Who
    total: Annotated[int, Meta(ge=-20, le=50, description="Turns follow the new order from the next phase.")] = 10

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        fighter.order = self.total
        table.tell("SA-21", "The Opening Order of {who} is now {total}.", who=fighter, total=self.total)
        table.then(Reorder())


class SkipTurn(FighterStep, frozen=True, tag="skip_turn"):
    who: Who

    def befall(self, board: Battle, table: Table, fighter: Fighter) -> None:
        fighter.now.spent = board.phase
        table.tell("", "{who} does nothing in this phase.", who=fighter)
        break_off(table, fighter, "the turn is lost")


class SwingDoor(BattleStep, frozen=True, tag="swing_door"):
    door: Annotated[str, Meta(extra={"source": "door"})]

    def run(self, board: Battle, table: Table) -> None:
        if self.door in board.grid.doors:
            board.grid = board.grid.toggled(self.door)
            table.tell("SA-37", "A door opens." if self.door in board.grid.opened else "A door shuts.")
            settle(board, table)


class Veil(BattleStep, frozen=True, tag="veil"):
    whom: Annotated[Several, Meta(extra={"source": "foe"})]
    shows: Annotated[Shows | None, Meta(title="Players see", extra={"choices": {"": "No change"} | SHOWS})] = None
    hiding: Annotated[str, Meta(extra={"choices": {"": "No change"} | _HIDING})] = ""
    alias: Annotated[
        str, Meta(title="False name", max_length=60, description="Its true name takes the false one away.")
    ] = ""

    def run(self, board: Battle, table: Table) -> None:
        for number, foe in enumerate(filter(None, map(board.fighters.get, self.whom)), 1):
            foe.shows = self.shows or foe.shows
            if self.alias:
                true_name = foe.true_name or foe.name
                alias = f"{self.alias[:56]} {number}" if len(self.whom) > 1 else self.alias
                foe.name, foe.true_name = alias, "" if alias == true_name else true_name
            if self.hiding == "none":
                reveal(table, foe)
            elif self.hiding:
                hiding: Hiding = "still" if self.hiding == "still" else "ambush"
                self._hide(board, foe, hiding)
            table.tell("", "What players see of {who} is changed.", tone="secret", who=foe)

    def _hide(self, board: Battle, foe: Fighter, hiding: Hiding) -> None:
        if any(board.can_touch(foe, enemy) for enemy in board.hostiles(foe)):
            raise Illegal(f"{foe.name} is next to an enemy, and can't hide.")
        foe.hiding = hiding


class OpenOdds(BattleStep, frozen=True, tag="open_odds"):
    open: Annotated[bool, Meta(title="Players see their odds against every foe")] = True

    def run(self, board: Battle, table: Table) -> None:
        board.open_odds = self.open
        table.tell(
            "", "Odds against the foes are now shown." if self.open else "Odds against the foes are no longer shown."
        )
