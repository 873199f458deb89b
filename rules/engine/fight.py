"""A fight as data, and its stored form."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar, Union

import msgspec
from msgspec import Struct

from rules.engine.errors import Malformed
from rules.engine.grid import Grid, grid_of
from rules.engine.maps import BattleMap
from rules.engine.menu import Fragment
from rules.engine.pool import Faces
from rules.engine.steps import B, Step

FORMAT = 1
S = TypeVar("S")


class Gathered(Struct, forbid_unknown_fields=True):
    """What a waiting step has been given so far."""

    serial: int
    faces: dict[str, Faces] = {}
    typed: list[str] = []
    """The keys of the faces that someone typed in."""
    answers: dict[str, Fragment] = {}


class SetRoll(Struct, frozen=True, forbid_unknown_fields=True):
    """Faces that the GM has chosen for whatever the owner rolls next."""

    owner: str
    faces: Faces
    last_round: int


class Fight(Struct, Generic[B, S], forbid_unknown_fields=True):
    board: B
    agenda: list[S]
    """A stack: the last step runs first."""
    salt: str = ""
    """Mixed into every prompt's token, so that changing it renews them all."""
    gathered: dict[int, Gathered] = {}
    """By the waiting step's place in the agenda, since the GM can put another step on top of it."""
    pauses: int = 0
    set_rolls: list[SetRoll] = []
    """Newest first. They are part of the fight, so that undo and redo restore them."""
    version: int = FORMAT


class _Stamp(Struct):
    version: int


def _open_doors(grid: Grid) -> list[str]:
    return sorted(grid.opened)


class Codec(Generic[B]):
    """Saves and loads one system's fights. The map is stored elsewhere, so a grid is saved as its open doors."""

    def __init__(self, board: type[B], steps: Iterable[type[Step[Any]]]) -> None:
        self._board = board
        self._fight = Fight[board, Union[*steps]]  # type: ignore[valid-type]
        self._encoder = msgspec.json.Encoder(enc_hook=_open_doors)

    def save(self, fight: Fight[B, Step[B]] | B) -> bytes:
        return self._encoder.encode(fight)

    def load(self, saved: bytes, map: BattleMap) -> Fight[B, Step[B]]:
        version = msgspec.json.decode(saved, type=_Stamp).version
        if version > FORMAT:
            raise Malformed(f"This fight was saved by a newer Steel Age (format {version}). Upgrade to open it.")
        fight: Fight[B, Step[B]] = self._decode(saved, self._fight, map)
        return fight

    def load_board(self, saved: bytes, map: BattleMap) -> B:
        board: B = self._decode(saved, self._board, map)
        return board

    def _decode(self, saved: bytes, kind: Any, map: BattleMap) -> Any:
        return msgspec.json.decode(saved, type=kind, dec_hook=lambda _, opened: grid_of(map, frozenset(opened)))
