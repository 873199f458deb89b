"""A fight as data, and its stored form."""

import re
from collections.abc import Iterable
from typing import Any, Generic, TypeVar, Union

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.engine.errors import Unreadable
from rules.engine.grid import Grid, grid_of
from rules.engine.maps import BattleMap
from rules.engine.menu import Fragment
from rules.engine.pool import Faces
from rules.engine.steps import B, Step
from rules.engine.upgrading import Upgrader, Versions

FORMAT = 1
"""Of the stamp itself. A change to what a fight holds is an upgrade, which `versions` counts."""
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


class FightState(Struct, Generic[B, S], forbid_unknown_fields=True):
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
    chose_in_round: dict[str, int] = {}
    """By owner, for those whose last choice also stands for the tap that would roll its dice."""
    version: int = FORMAT
    versions: Versions = Versions()


class _Stamp(Struct):
    version: int
    versions: Versions = Versions()


def _open_doors(grid: Grid) -> list[str]:
    return sorted(grid.opened)


def _by_tag(steps: Iterable[type[Step[Any]]]) -> dict[str, type[Step[Any]]]:
    found: dict[str, type[Step[Any]]] = {}
    for step in steps:
        # Without one, msgspec would store the name of the class.
        if not re.fullmatch("[a-z][a-z0-9_-]*", tag := str(step.__struct_config__.tag)):
            raise TypeError(f'{step.__name__} needs a lower-case tag to be stored under: add tag="…" to its class.')
        if tag in found:
            raise TypeError(f'{found[tag].__name__} and {step.__name__} both have the tag "{tag}". Give each its own.')
        found[tag] = step
    return found


class Codec(Generic[B]):
    """Saves and loads one system's fights. The map is stored elsewhere, so a grid is saved as its open doors."""

    def __init__(self, board: type[B], steps: Iterable[type[Step[Any]]], upgrader: Upgrader) -> None:
        self.steps, self._board, self._upgrader = _by_tag(steps), board, upgrader
        self._registered = frozenset(self.steps.values())
        self.fight_type = FightState[board, Union[*self.steps.values()]]  # type: ignore[misc, valid-type]
        self._encoder = msgspec.json.Encoder(enc_hook=_open_doors)

    def save(self, fight: FightState[B, Step[B]] | B) -> bytes:
        if isinstance(fight, FightState):
            # It would be stored, and then either not open or open as its parent.
            if unknown := sorted(type(step).__name__ for step in fight.agenda if type(step) not in self._registered):
                raise TypeError(f"{', '.join(unknown)} can't be stored until it is in its system's steps.py.")
            fight = replace(fight, versions=self._upgrader.versions)
        return self._encoder.encode(fight)

    def load(self, saved: bytes, map: BattleMap) -> FightState[B, Step[B]]:
        """Read a saved fight, upgrading it if an earlier version saved it. Any failure raises `Unreadable`."""
        try:
            fight: FightState[B, Step[B]] = self._decode(self._up_to_date(saved), self.fight_type, map)
        except Unreadable:
            raise
        except Exception as error:
            raise Unreadable("What was saved is damaged, and can't be read.") from error
        return fight

    def _up_to_date(self, saved: bytes) -> bytes:
        stamp = msgspec.json.decode(saved, type=_Stamp)
        if stamp.version > FORMAT:
            raise Unreadable(f"This fight was saved by a newer Steel Age (format {stamp.version}). Upgrade to open it.")
        if stamp.versions == self._upgrader.versions:
            return saved
        self._upgrader.upgrade_stamped(stored := msgspec.json.decode(saved), self.fight_type)
        return msgspec.json.encode(stored)

    def load_board(self, saved: bytes, map: BattleMap) -> B:
        board: B = self._decode(saved, self._board, map)
        return board

    def _decode(self, saved: bytes, kind: Any, map: BattleMap) -> Any:
        return msgspec.json.decode(saved, type=kind, dec_hook=lambda _, opened: grid_of(map, frozenset(opened)))
