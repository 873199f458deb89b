"""The base of `System.stunts`."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal

from rules.common.battlefield import Battlefield, C, F
from rules.common.combat import Combatant
from rules.common.spacing import squares_between
from rules.engine.steps import Step

Approach = Literal["agility", "force", "aim", "guile", "speech"]
"""How a stunt is gone about, as far as its description tells."""
_BY_BOARD: dict[type[Battlefield[Any]], "SystemStunts[Any, Any]"] = {}


class SystemStunts(Generic[F, C]):
    """What a system can stake beyond harm, and where the GM's card starts. Every member has a default."""

    skills: ClassVar[Mapping[Approach, Sequence[str]]] = {}
    """Keys of its checks' skills."""
    usual_harm: ClassVar[str] = "1d6"
    harm_name: ClassVar[str] = "damage"

    def objection(self, board: F, fighter: C) -> str | None:
        """Why someone whose turn goes on can no longer try one."""
        return None

    def conditions(self, board: F) -> Mapping[str, str]:
        """Those that can be given now, by key. Each name follows "is"."""
        return {}

    def condition_step(self, who: str, condition: str) -> Step[F]:
        raise NotImplementedError

    def push_step(self, who: str, away_from: str, distance: int) -> Step[F] | None:
        """What being pushed back is, in a system without squares."""
        return None

    def nearest_foe(self, board: F, fighter: C) -> Combatant | None:
        return min(board.hostiles(fighter), key=lambda foe: squares_between(fighter, foe), default=None)

    def has_deferred(self, board: F) -> bool:
        """Whether the board holds a stunt that the referee's `defers_improvising` has put off."""
        return False


def register(board_type: type[F], stunts: SystemStunts[F, Any]) -> None:
    _BY_BOARD[board_type] = stunts


def stunts_of(board: Battlefield[Any]) -> SystemStunts[Any, Any]:
    """For a shared step, which knows only its board."""
    return next(_BY_BOARD[kind] for kind in type(board).__mro__ if kind in _BY_BOARD)
