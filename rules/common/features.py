"""What a GM puts on a map besides its walls and people: locks, traps, props, pins and exits."""

from typing import Annotated

from msgspec import Meta

from rules.common.checks import Check
from rules.common.obstacles import MAX_FEATURES as MAX_FEATURES
from rules.common.obstacles import BaseFeature, Name
from rules.common.obstacles import DoorSettings as DoorSettings
from rules.common.obstacles import Id as Id
from rules.common.obstacles import Trap as Trap
from rules.common.things import Key, Thing

PageTitle = Annotated[str, Meta(max_length=100)]
PictureKey = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{0,32}\Z")]


class Prop(BaseFeature, frozen=True, kw_only=True, tag="prop"):
    """One with things or coin in it is a container."""

    picture: PictureKey = ""
    things: dict[Key, Thing] = {}
    coins: Annotated[int, Meta(ge=0)] = 0
    is_hidden: bool = False
    find: Check = Check()

    @property
    def is_secret(self) -> bool:
        return self.is_hidden


class Person(BaseFeature, frozen=True, kw_only=True, tag="person"):
    picture: PictureKey = ""
    page: PageTitle = ""
    """The title of a journal page."""

    @property
    def title(self) -> str:
        return self.name or "Someone"


class Pin(BaseFeature, frozen=True, kw_only=True, tag="pin"):
    """Only the GM sees it."""

    page: PageTitle = ""

    @property
    def title(self) -> str:
        return self.name or self.page or "A pin"

    @property
    def is_secret(self) -> bool:
        return True


class Exit(BaseFeature, frozen=True, kw_only=True, tag="exit"):
    leads_to: Name = ""
    """The key of another encounter. With none, it is the way out."""
    arrives_at: Name = ""
    """The id of an exit there."""

    @property
    def title(self) -> str:
        return self.name or "A way out"


Feature = Trap | Prop | Person | Pin | Exit
