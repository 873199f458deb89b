"""Two sides, rounds and an outcome: what every system's board has."""

from collections.abc import Mapping
from typing import Literal

from rules.engine.board import Board, Piece

Side = Literal["party", "foes"]
Outcome = Literal["party", "foes", "draw"]


class Combatant(Piece, kw_only=True):
    side: Side
    emblem: str = ""

    @property
    def is_open(self) -> bool:
        return self.side == "party"

    @property
    def is_up(self) -> bool:
        raise NotImplementedError


class Arena(Board, kw_only=True):
    round: int = 0
    phase: str = ""
    clock: int = 0
    """The campaign's time in minutes. Only procedures between fights move it."""
    switches: tuple[str, ...] = ()
    ended: Outcome | None = None
    """How the fight stood when it was closed."""

    @property
    def pieces(self) -> Mapping[str, Combatant]:
        raise NotImplementedError

    @property
    def is_closed(self) -> bool:
        return self.ended is not None

    @property
    def outcome(self) -> Outcome | None:
        """A fight is decided once a side has nobody up, though there may be more to play."""
        if self.ended:
            return self.ended
        standing = {piece.side for piece in self.pieces.values() if piece.is_up}
        if len(standing) == 2:
            return None
        return standing.pop() if standing else "draw"
