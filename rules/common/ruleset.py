"""The part of a game system that plays a fight."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

from rules.common.combat import Arena
from rules.common.refereeing.steps import SHARED_STEPS
from rules.common.scene import Scene
from rules.common.setup import Setup
from rules.engine.fight_state import Codec, FightState
from rules.engine.live import Live
from rules.engine.steps import Step
from rules.engine.upgrading import Upgrader

T = TypeVar("T")
F = TypeVar("F", bound=Arena)


class Fate(NamedTuple):
    fell: bool
    died: bool
    loss: int


class Ruleset(ABC, Generic[F]):
    id: ClassVar[str]
    board_type: type[F]
    steps: ClassVar[Sequence[type[Step[Any]]]]
    """Every step of its own that can be stored, each under its tag."""

    @abstractmethod
    def begin(self, setup: Setup) -> FightState[F, Step[F]]:
        """A fight on which no step has run yet."""

    @abstractmethod
    def scene(self, board: F, gm: bool) -> Scene: ...

    @abstractmethod
    def fate(self, before: F, after: F, id: str) -> Fate:
        """What a fight did to one combatant."""

    def rehearsal(self, board: F) -> F:
        """A copy for a forecast to play out. What is frozen is shared, with all that it has worked out."""
        return copied(board)

    @property
    @abstractmethod
    def upgrader(self) -> Upgrader: ...

    @cached_property
    def codec(self) -> Codec[F]:
        return Codec(self.board_type, [*self.steps, *SHARED_STEPS], self.upgrader)

    def play(self, setup: Setup, random: Random, rolls_by_hand: Callable[[str], bool] = lambda owner: False) -> Live[F]:
        return Live(self.codec, setup.map, self.begin(setup), random, rolls_by_hand)


_PLAIN = frozenset({int, bool, str, tuple, type(None)})


def copied(value: T) -> T:
    twin: Any = value
    if isinstance(value, list):
        twin = [copied(item) for item in value]
    elif isinstance(value, dict):
        twin = {key: copied(item) for key, item in value.items()}
    elif isinstance(value, set):
        twin = set(value)
    elif isinstance(value, Struct) and not value.__struct_config__.frozen:
        twin = copy(value)
        for name, part in zip(value.__struct_fields__, astuple(value), strict=True):
            if type(part) not in _PLAIN:
                setattr(twin, name, copied(part))
    return cast(T, twin)
