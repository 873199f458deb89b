"""Rolls and choices that settle something which has already happened, such as whether a wound kills."""

from collections.abc import Container
from typing import Any, NamedTuple, Protocol, runtime_checkable

from rules.engine.errors import Illegal
from rules.engine.fight_state import FightState
from rules.engine.rolls import Roll
from rules.engine.steps import Step


class Owed(NamedTuple):
    who: str
    what: str
    """As in "Ada's Trauma Check"."""
    allows: tuple[type[Step[Any]], ...] = ()
    """The orders that the rules let in ahead of it."""


@runtime_checkable
class Consequence(Protocol):
    """A step that nothing may overtake: until it has run, only the GM's own edit changes its character."""

    @property
    def owed(self) -> Owed: ...


@runtime_checkable
class Occupation(Protocol):
    """A waiting step that keeps its character from some orders, though anything may still happen to them."""

    def objection_to(self, board: Any, order: Step[Any]) -> str | None: ...

    def kept_in_place(self, board: Any) -> dict[str, str]:
        """Why each of them can't walk away."""


@runtime_checkable
class HasStakes(Protocol):
    def stakes_of(self, board: Any, roll: Roll) -> str:
        """The target and chance of a roll that this step waits for, in words that its owner may read."""


@runtime_checkable
class SettlesCheck(Protocol):
    """A step that acts on the plain check before it."""

    @property
    def purpose(self) -> str:
        """What that check is for, as its roller is told."""


def owed_in(fight: FightState[Any, Any]) -> list[Owed]:
    """The consequences that a fight is waiting to settle, the soonest first."""
    return [step.owed for step in reversed(fight.agenda) if isinstance(step, Consequence)]


def refuse_if_owed(fight: FightState[Any, Any], pieces: Container[str], order: Step[Any] | None = None) -> None:
    for owed in owed_in(fight):
        if owed.who in pieces and owed.who in fight.board.pieces and not isinstance(order, owed.allows):
            name = fight.board.pieces[owed.who].name
            raise Illegal(f"{name}'s {owed.what} comes first. It is waiting for an answer.")
    for step in fight.agenda:
        if order and isinstance(step, Occupation) and (why := step.objection_to(fight.board, order)):
            raise Illegal(why)
