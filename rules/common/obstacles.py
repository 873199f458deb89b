"""The locks, secret doors and traps of a map, which hold in a fight as they do while exploring."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.checks import Check
from rules.common.folding import fold
from rules.common.given_names import in_a_sentence
from rules.engine.maps import Square, Wall

MAX_FEATURES = 300
Fastening = Literal["", "locked", "barred"]
Id = Annotated[str, Meta(pattern=r"^[\w-]{1,40}\Z")]
Name = Annotated[str, Meta(max_length=60)]
Words = Annotated[str, Meta(max_length=2000)]


class DoorSettings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    fastening: Fastening = ""
    is_secret: bool = False
    key: Name = ""
    """The name of the thing that unlocks it."""
    barred_from: Square | None = None
    """A square on the side from which the bar can be lifted."""
    pick: Check = Check()
    force: Check = Check()
    find: Check = Check()

    @property
    def in_words(self) -> str:
        return ", ".join(filter(None, ["secret" if self.is_secret else "", self.fastening]))

    def is_key(self, name: str) -> bool:
        """
        >>> DoorSettings("locked", key="Iron  key").is_key("iron Key")
        True
        """
        return self.fastening == "locked" and bool(self.key) and fold(name).split() == fold(self.key).split()

    def can_lift_bar(self, door: Wall, square: Square) -> bool:
        return (
            self.fastening == "barred"
            and self.barred_from is not None
            and _side(door, square) * _side(door, self.barred_from) > 0
        )


def _side(wall: Wall, square: Square) -> float:
    """Its sign tells the side of the wall's line on which the square's centre lies."""
    (x, y), (to_x, to_y) = wall.start, wall.end
    return (to_x - x) * (square[1] + 0.5 - y) - (to_y - y) * (square[0] + 0.5 - x)


class BaseFeature(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    id: Id
    at: Square
    name: Name = ""
    words: Words = ""
    """For the players to read."""
    note: Words = ""
    """For the GM alone."""

    @property
    def title(self) -> str:
        return self.name or "Something"

    @property
    def is_secret(self) -> bool:
        """Whether seeing its square isn't enough to know of it."""
        return False


class Trap(BaseFeature, frozen=True, kw_only=True, tag="trap"):
    """It halts whoever steps on it. One that doesn't run by itself is a trigger, and asks the GM."""

    runs_itself: bool = False
    avoid: Check = Check()
    harm: Annotated[str, Meta(max_length=40)] = ""
    """Dice, such as 2d6."""
    find: Check = Check()
    disarm: Check = Check()
    repeats: bool = False

    @property
    def title(self) -> str:
        return self.name or ("A trap" if self.can_be_found else "A trigger")

    @property
    def is_secret(self) -> bool:
        return True

    @property
    def in_a_sentence(self) -> str:
        return in_a_sentence(self.title)

    @property
    def can_be_found(self) -> bool:
        """A trigger that does no harm is only the GM's cue, and players never learn of it."""
        return self.runs_itself or bool(self.harm)


class Obstacles(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """As they now are. Never show it to players."""

    doors: dict[Id, DoorSettings] = {}
    """The shut doors that are still fastened or secret."""
    traps: Annotated[tuple[Trap, ...], Meta(max_length=MAX_FEATURES)] = ()
    """Those that are still set."""
    found: tuple[Id, ...] = ()
    """Those of the traps that the party knows of."""
    opened: tuple[Id, ...] = ()
    spent: tuple[Id, ...] = ()
    """The doors and the traps that have been taken out of the above during a fight."""

    @classmethod
    def of(
        cls, doors: Iterable[tuple[str, DoorSettings]], features: Iterable[BaseFeature], found: Iterable[str] = ()
    ) -> Self:
        holding = {id: door for id, door in doors if door.fastening or door.is_secret}
        return cls(holding, tuple(one for one in features if isinstance(one, Trap)), tuple(found))

    @property
    def secret_doors(self) -> frozenset[str]:
        """Players must be shown these as walls."""
        return frozenset(id for id, door in self.doors.items() if door.is_secret)

    @property
    def found_traps(self) -> list[Trap]:
        return [trap for trap in self.traps if trap.id in self.found]

    def without_door(self, id: str) -> Self:
        doors = {other: door for other, door in self.doors.items() if other != id}
        return replace(self, doors=doors, opened=(*self.opened, id))

    def after_springing(self, trap: Trap) -> Self:
        found = tuple(id for id in self.found if id != trap.id)
        if not trap.repeats:
            traps = tuple(one for one in self.traps if one.id != trap.id)
            return replace(self, traps=traps, found=found, spent=(*self.spent, trap.id))
        return replace(self, found=(*found, trap.id)) if trap.can_be_found else self
