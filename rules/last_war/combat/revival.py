"""Bringing back the newly dead (LW-49, LW-50)."""

from typing import Annotated

from msgspec import Meta

from rules.common.consequences import Owed
from rules.common.moving.walkable import make_room
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.odds import percent
from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.last_war.combat.board import BrinkState, FighterStep, LastWarBoard
from rules.last_war.combat.dying import affinity_roll, chance_of
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.hope import donor_objection


def revival_objection(board: LastWarBoard, donor: Fighter, dead: Fighter) -> str | None:
    if not dead.dead:
        return f"{dead.name} is alive."
    if dead.revival_tried:
        return f"A Revival of {dead.name} has been tried since the last Full Rest."
    if not dead.revivable:
        return f"{dead.name}'s Revival Window has closed."
    if dead.has("burning"):
        return f"{dead.name}'s body is still Burning."
    return donor_objection(board, donor, dead)


def revival_chance(board: LastWarBoard, dead: Fighter) -> float:
    return chance_of(affinity_roll(board, dead, "spirit", "Revival"), board.options.revival_tn)


def close_window_if_due(board: LastWarBoard, table: Table, dead: Fighter) -> None:
    """Closes the Revival Window once a dead fighter's turn comes in a later round than their death."""
    if dead.revivable and board.round > dead.died_in:
        close_window(table, dead)


def close_window(table: Table, dead: Fighter) -> None:
    dead.revivable = False
    table.tell("LW-49", "{who}'s Revival Window closes.", tone="grave", who=dead)


class CloseWindow(FighterStep, frozen=True, tag="close_window"):
    who: Annotated[Who, Meta(extra={"source": "revivable"})]

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if fighter.revivable:
            close_window(table, fighter)


class Revive(FighterStep, frozen=True, tag="revive"):
    who: Annotated[Who, Meta(title="Who spends Hope")]
    dead: Annotated[str, Meta(title="For whom", extra={"source": "revivable"})]

    def _dead(self, board: LastWarBoard, donor: Fighter) -> Fighter:
        dead = board.fighters.get(self.dead)
        if dead is None:
            raise Illegal("There is nobody to revive.")
        if objection := revival_objection(board, donor, dead):
            raise Illegal(objection)
        return dead

    def outlook(self, board: LastWarBoard) -> str:
        chance = revival_chance(board, self._dead(board, board.fighters[self.who]))
        return f"{percent(chance)} to return. The Hope is spent either way."

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        dead = self._dead(board, fighter)
        fighter.hope, dead.revival_tried, dead.revivable = False, True, False
        board.moment = BrinkState(dead.id, "reviving", board.options.revival_tn)
        table.tell("LW-50", "{who} spends Hope to call {whom} back.", tone="grave", who=fighter, whom=dead)
        table.then(RevivalTest(dead.id))


class RevivalTest(FighterStep, frozen=True, tag="revival_test"):
    @property
    def owed(self) -> Owed:
        return Owed(self.who, "Revival")

    def stakes_of(self, board: LastWarBoard, roll: Roll) -> str:
        tn = board.options.revival_tn
        return f"{percent(chance_of(roll, tn))} to return: roll {tn} or more."

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if not fighter.dead:
            board.moment = None
            return
        (rolled,) = table.roll(affinity_roll(board, fighter, "spirit", "Revival"))
        if rolled.total < board.options.revival_tn:
            board.moment = BrinkState(fighter.id, "dead")
            table.tell("LW-50", "{who} doesn't answer.", rolled, tone="grave", who=fighter)
            return
        fighter.dead, fighter.resolve, fighter.hope = False, 1, False
        fighter.fatigue = min(fighter.fatigue + 1, fighter.sheet.endurance + 2)
        fighter.reprieved = fighter.convalescent = True
        make_room(board, fighter)
        board.moment = BrinkState(fighter.id, "revived")
        table.tell("LW-50", "{who} draws breath again.", rolled, tone="good", who=fighter)
