"""The least that the engine needs to know of a system's board."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import Struct

GM = "gm"
"""The owner of questions and rolls that belong to no piece."""


class Piece(Struct, kw_only=True, forbid_unknown_fields=True):
    """Anyone who can own a roll or a question."""

    id: str
    name: str

    bookkeeping: ClassVar[frozenset[str]] = frozenset()
    """Those of its `figures` whose changes the log folds away."""

    @property
    def is_open(self) -> bool:
        """Whether players may see this piece's figures and modifiers."""
        raise NotImplementedError

    @property
    def is_hidden(self) -> bool:
        """Whether players must not learn that it is there at all."""
        return False

    @property
    def plays_itself(self) -> bool:
        """Whether nobody is asked to answer or roll for it, since the pause would give it away."""
        return self.is_hidden

    def figures(self) -> dict[str, int | str]:
        """What the log watches: a change to any of these is reported with the next event."""
        raise NotImplementedError


class Board(Struct, kw_only=True, forbid_unknown_fields=True):
    is_watched: bool = False
    """Whether `watch` is to be called after every step."""

    def watch(self, table: Any, following: list[Any]) -> None:
        """Look at what a step has done. It may add to the steps that follow, and mustn't roll or ask."""

    @property
    def pieces(self) -> Mapping[str, Piece]:
        raise NotImplementedError

    def hides(self, id: str) -> bool:
        piece = self.pieces.get(id)
        return piece is not None and piece.is_hidden

    def plays_itself(self, id: str) -> bool:
        piece = self.pieces.get(id)
        return piece is not None and piece.plays_itself

    @property
    def is_closed(self) -> bool:
        """Whether play has been ended, whatever is left on the agenda."""
        return False
