"""Leaving the players' sealed declarations out of an archive. After an import, they are asked for again."""

import zlib
from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from characters.setups import NOWHERE
from play.models import Fight, Procedure, Revision
from play.resolver import loading
from rules.engine.errors import Unreadable
from rules.engine.fight_state import Gathered
from rules.engine.steps import Question
from rules.registry import AnySystem


def questions(base: type[Question[Any, Any]] = Question) -> Iterator[type[Question[Any, Any]]]:
    for kind in base.__subclasses__():
        yield kind
        yield from questions(kind)


class Redactor:
    """Removes sealed answers from rows of stored play.

    It goes by an answer's key, and runs no step: an answer that has since become illegal is still stored.
    """

    def __init__(self, system: AnySystem, pieces: Collection[str]) -> None:
        self.system, self.pieces = system, pieces
        self.names = {f"{piece}.{kind.purpose}" for kind in questions() if kind.sealed for piece in pieces}

    def row(self, model: Any, row: dict[str, Any]) -> dict[str, Any]:
        """A row without its sealed answers. State that can't be read goes out empty, as it may hold some."""
        try:
            with loading():
                return self._redacted(model, row)
        except Unreadable:
            return row | {"compressed" if model is Revision else "state": b""}

    def _redacted(self, model: Any, row: dict[str, Any]) -> dict[str, Any]:
        if model is Revision and (state := self._state(zlib.decompress(row["compressed"]))):
            return row | {"compressed": zlib.compress(state)}
        if model is Procedure and row["state"] and (state := self._state(row["state"])):
            return row | {"state": state}
        if model is Fight:
            # A standing answer says what the next declaration is.
            return row | {"habits": [piece for piece in row["habits"] if piece not in self.pieces]}
        return row

    def _state(self, saved: bytes) -> bytes | None:
        """The state without its sealed answers, or None if it has none."""
        self.system.codec.load(bytes(saved), NOWHERE)
        fight = msgspec.json.decode(saved, type=dict[str, msgspec.Raw])
        waiting = msgspec.json.decode(fight.get("gathered", b"{}"), type=dict[int, Gathered])
        sealed = [(one, key) for one in waiting.values() for key in one.answers if key.rpartition("#")[0] in self.names]
        for gathered, key in sealed:
            del gathered.answers[key]
        return msgspec.json.encode({**fight, "gathered": waiting}) if sealed else None
