"""A rule is a step that talks to a table."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeVar, final

from msgspec import Struct

from rules.engine.board import Board
from rules.engine.menu import Menu
from rules.engine.rolls import Roll, Rolled, Sum

B = TypeVar("B", bound=Board)
A = TypeVar("A")


class Question(Struct, Generic[B, A], frozen=True):
    """A choice for one owner. Questions are never stored: running the step again asks them again."""

    owner: str

    purpose: ClassVar[str]
    answer_type: ClassVar[Any]
    sealed: ClassVar[bool] = False
    """Whether the answer stays secret, and can be taken back, until the whole batch is in."""
    is_turn: ClassVar[bool] = False
    """Whether its owner could ask to do something else instead."""
    is_personal: ClassVar[bool] = True
    """Whether it is about its owner. A side's choice is owned by one of the side, but isn't headed with a name."""
    habit: ClassVar[str] = ""
    """What a standing answer to it is called, if it can have one."""

    def menu(self, board: B) -> Menu:
        raise NotImplementedError

    def suggest(self, board: B) -> A:
        """What the system's tactics would do, from what the owner's side can see."""
        raise NotImplementedError

    def objection(self, board: B, answer: A) -> str | None:
        """Why the rules forbid this answer, if they do."""
        return None

    def by_habit(self, board: B) -> A | None:
        """The standing answer, if it applies as things are."""
        return None

    def is_foregone(self, board: B) -> bool:
        """Whether the suggested answer is the only one, so that nobody need be asked."""
        return False

    @property
    def subject(self) -> str:
        """The piece that it is about. A handler, for one, is asked about their beast."""
        return self.owner

    @final
    def answers_itself(self, board: B) -> bool:
        return (self.is_personal and board.plays_itself(self.subject)) or self.is_foregone(board)


class Table(Protocol):
    """Everything that a step may do beyond changing its board."""

    def roll(self, *rolls: Roll) -> Sequence[Rolled]:
        """Roll all of these at the same time."""

    def ask(self, *questions: Question[Any, A]) -> Sequence[A]:
        """Put all of these at the same time. Every answer that comes back is legal."""

    def then(self, *steps: "Step[Any]") -> None:
        """Run these next, in this order, ahead of the rest of the agenda."""

    def tell(self, rule: str, text: str, *working: Rolled | Sum, tone: str = "", **words: object) -> None:
        """Report what has just happened. `text` is a format string.

        Among `words`, pass a piece or a list of pieces, never its name: that is how a hidden one is kept secret.
        """


class Step(Struct, Generic[B], frozen=True, tag_field="step", forbid_unknown_fields=True):
    """One piece of a rule. It holds ids, checks its preconditions first, and happens whole or not at all."""

    def run(self, board: B, table: Table) -> None:
        raise NotImplementedError
