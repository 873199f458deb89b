"""What a procedure between fights knows of the holdings, and what it asks of their ledger."""

from typing import Annotated, Any

from msgspec import Struct

from rules.engine.upgrading import holds


class Payment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Coins or listed items that a character gains, or with a minus sign gives up."""

    reason: str
    coins: int = 0
    item: str = ""
    quantity: int = 0
    deposit: str = ""
    """The id of the one that the items are drawn from."""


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


class Market(Struct, frozen=True, forbid_unknown_fields=True):
    """A settlement's merchants, or a black market in it."""

    name: str
    stock_tier: int = 0
    is_black: bool = False


class HarvestSource(Struct, frozen=True, forbid_unknown_fields=True):
    """A deposit or a carcass that still has something to give."""

    name: str
    resource: str
    tier: int
    mark: int
    left: int | None
    """None for a carcass, which gives whatever one attempt yields."""
    hours: int = 0


class Surroundings(Struct, frozen=True, forbid_unknown_fields=True):
    markets: dict[str, Market] = {}
    lodes: dict[str, HarvestSource] = {}
    goods: dict[str, Annotated[tuple[str, dict[str, Any]], holds("kind and entry")]] = {}
    """The kind and document of each catalogue entry that can be bought, by id."""
