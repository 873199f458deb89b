"""The GM's rulings that strike a holding's wall or gate (HO-24)."""

from typing import Annotated, Any

from msgspec import Meta

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.fortifications import Fortification
from rules.common.orders import Who
from rules.common.refereeing.referee import SharedFighterStep, SharedStep, batter, referee_of
from rules.common.sieges import Blow, beside, land_blow
from rules.engine.errors import Illegal
from rules.engine.steps import Table

Target = Annotated[str, Meta(title="What", extra={"source": "fortification"})]


def _standing(board: Battlefield[Any], id: str) -> Fortification:
    if not (found := next((one for one in board.fortifications if one.id == id and not one.is_destroyed), None)):
        raise Illegal("That is destroyed already.")
    return found


class StrikeFortification(SharedFighterStep, frozen=True, tag="strike_fortification"):
    who: Who
    target: Target

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        target, referee = _standing(board, self.target), referee_of(board)
        if target.is_massive:
            raise Illegal(f"{target.name} is massive, and a hand weapon can't harm it.")
        if not fighter.is_up or (referee.uses_squares and target not in beside(board, fighter)):
            raise Illegal(f"{fighter.name} must be standing, and right next to {target.name}.")
        batter(board, table, fighter, target)
        referee.skip_turn(board, table, fighter, improvised=True)


class DamageFortification(SharedStep, frozen=True, tag="damage_fortification"):
    target: Target
    damage: Annotated[int, Meta(ge=1, le=999)] = 10

    def run(self, board: Battlefield[Any], table: Table) -> None:
        land_blow(board, table, _standing(board, self.target), Blow(self.damage))
        referee_of(board).after_move(board, table)
