"""What a GM puts on a map besides its walls and people: locks, traps, props, pins and exits."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.common.checks import Check
from rules.common.things import Key, Thing
from rules.engine.maps import Square

MAX_FEATURES = 300
Id = Annotated[str, Meta(pattern=r"^[\w-]{1,40}\Z")]
Name = Annotated[str, Meta(max_length=60)]
Words = Annotated[str, Meta(max_length=2000)]
PictureKey = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{0,32}\Z")]


class DoorSettings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    fastening: Literal["", "locked", "barred"] = ""
    is_secret: bool = False
    key: Name = ""
    """The name of the thing that unlocks it."""
    barred_from: Square | None = None
    """A square on the side from which the bar can be lifted."""
    pick: Check = Check()
    force: Check = Check()
    find: Check = Check()


class _Feature(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    id: Id
    at: Square
    name: Name = ""
    words: Words = ""
    """For the players to read."""
    note: Words = ""
    """For the GM alone."""


class Trap(_Feature, frozen=True, kw_only=True, tag="trap"):
    """It halts whoever steps on it. One that doesn't run by itself is a trigger, and asks the GM."""

    runs_itself: bool = False
    avoid: Check = Check()
    harm: Annotated[str, Meta(max_length=40)] = ""
    """Dice, such as 2d6."""
    find: Check = Check()
    disarm: Check = Check()
    repeats: bool = False


class Prop(_Feature, frozen=True, kw_only=True, tag="prop"):
    """One with things or coin in it is a container."""

    picture: PictureKey = ""
    things: dict[Key, Thing] = {}
    coins: Annotated[int, Meta(ge=0)] = 0


class Person(_Feature, frozen=True, kw_only=True, tag="person"):
    picture: PictureKey = ""
    page: Name = ""
    """The title of a journal page."""


class Pin(_Feature, frozen=True, kw_only=True, tag="pin"):
    """Only the GM sees it."""

    page: Name = ""


class Exit(_Feature, frozen=True, kw_only=True, tag="exit"):
    leads_to: Name = ""
    """The key of another encounter. With none, it is the way out."""
    arrives_at: Name = ""
    """The id of an exit there."""


Feature = Trap | Prop | Person | Pin | Exit
