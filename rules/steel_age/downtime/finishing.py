"""Killing the helpless between fights (SA-54)."""

from typing import Annotated

from msgspec import Meta

from rules.common.fields import Choices
from rules.common.orders import Who
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.killing import Kill, is_at_mercy


def victims(board: SteelAgeBoard, killer: str) -> Choices:
    """Foes come first, so that a form never opens on a friend."""
    found = [one for one in board.fighters.values() if one.id != killer and is_at_mercy(one)]
    return [(one.id, one.name) for one in sorted(found, key=lambda one: one.side != "foes")]


class FinishOff(FighterStep, frozen=True, tag="finish_off"):
    who: Who
    victim: Annotated[str, Meta(title="Helpless victim", extra={"source": "victim"})]

    def target_of(self, board: SteelAgeBoard) -> str:
        killer, victim = board.fighters[self.who], board.fighters.get(self.victim)
        if not (killer.is_up and killer.is_aware):
            raise Illegal(f"{killer.name} is in no state to do it.")
        if not killer.sheet.weapon.lethal:
            raise Illegal(f"It takes a lethal weapon in hand, and {killer.name} has none.")
        if not (victim and is_at_mercy(victim)):
            raise Illegal("Only someone asleep, bound or Incapacitated can be finished off.")
        return victim.id

    def feet_reached(self, board: SteelAgeBoard) -> int:
        return 5

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        table.then(Kill(fighter.id, self.target_of(board)))
