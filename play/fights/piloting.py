"""Which pieces of a fight play and roll by themselves."""

from typing import Any, NamedTuple

from play.controllers import Controllers
from play.models import Fight
from rules.engine.fight_state import FightState

ALL_FOES = "foes"


class Piloting(NamedTuple):
    """Apart from the resolver, so that the engine has no way back to it, and it is freed once it is replaced."""

    fight: Fight
    controllers: Controllers
    state: FightState[Any, Any]

    def is_piloted(self, owner: str) -> bool:
        piece, piloted = self.state.board.pieces.get(owner), self.fight.piloted
        if piece is None or self.fight.is_paused:
            return False
        if character := self.controllers.characters.get(owner):
            return owner in piloted or character.is_away
        return owner in piloted or (piece.side == "foes" and (ALL_FOES in piloted or f"unit:{piece.unit}" in piloted))

    def rolls_by_hand(self, owner: str) -> bool:
        is_asked = self.controllers.must_be_asked_to_roll(self.state, owner)
        return self.fight.is_paused or (is_asked and not self.is_piloted(owner))
