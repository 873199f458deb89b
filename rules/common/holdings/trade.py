"""What a procedure between fights knows of the holdings, and what it asks of their ledger."""

from typing import Annotated, Any

from msgspec import Struct

from rules.common.things import Thing
from rules.engine.upgrading import holds


class Payment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What has passed between a character and the world in a step."""

    reason: str
    """With a thing it is a whole sentence, which is also the act's title."""
    coins: int = 0
    """Gained, or with a minus sign paid."""
    gained: Thing | None = None
    given: Thing | None = None
    account: str = ""
    """The deposit that a thing is drawn from, or the holder that gets one."""


class Deal(Struct, frozen=True, forbid_unknown_fields=True):
    """A sale that a character has been offered."""

    thing: str
    """Its key."""
    count: int
    value: int | None
    """Of one. None to go by the thing's price."""
    buyer: str
    black_market: bool = False
    account: str = ""
    """The key of the holder that gets the thing, if any does."""
    shrewdness: int = 0
    """The buyer's, from -2 to 2."""


class HarvestSource(Struct, frozen=True, forbid_unknown_fields=True):
    """A deposit or a carcass that still has something to give."""

    name: str
    resource: str
    tier: int
    mark: int
    left: int | None
    """None for a carcass, which gives whatever one attempt yields."""
    hours: int = 0
    price: int | None = None
    """Of one unit. None to go by its tier."""


class Surroundings(Struct, frozen=True, forbid_unknown_fields=True):
    towns: dict[str, str] = {}
    """The settlements' names, by id."""
    lodes: dict[str, HarvestSource] = {}
    goods: dict[str, Annotated[tuple[str, dict[str, Any]], holds("kind and entry")]] = {}
    """The kind and document of each catalogue entry that can be made or taken as kit, by id."""
