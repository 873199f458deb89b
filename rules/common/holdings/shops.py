"""A shop's wares: what the GM has listed, and what the shop holds of it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.entries import MAX_NAME, MAX_NOTE, MAX_PRICE, Carriable
from rules.common.holdings.records import Coins, Tier
from rules.common.things import Key, Thing, Things

MAX_WARES = 1000
"""Listed in one shop, and as many again from the catalogue if it sells everything."""


class Listing(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The terms on which a shop sells one thing. It names its entry, and so follows any edit to the catalogue."""

    entry: Annotated[str, Meta(max_length=80)] = ""
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    """Empty for its entry's."""
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""
    price: Coins | None = None
    """None for the thing's own."""
    tier: Tier | None = None
    """None for the one that the rules give it."""
    is_endless: bool = False
    gm_note: Annotated[str, Meta(max_length=5000)] = ""

    def thing(self, entries: Mapping[str, Carriable]) -> Thing | None:
        """A new one of what is listed, unless its entry has gone."""
        if not self.entry:
            price = self.price and min(self.price, MAX_PRICE)
            return Thing(self.name, price=price, note=self.note) if self.name else None
        entry = entries.get(self.entry)
        return replace(Thing.of(entry, note=self.note), name=self.name or entry.name) if entry else None


class Listings(Struct, frozen=True, forbid_unknown_fields=True):
    """The details of a shop's holder, whose things are the stock that can run out."""

    wares: dict[Key, Listing]
    """By the keys of their things."""


class Ware(NamedTuple):
    key: str
    thing: Thing
    """One of it."""
    left: int | None
    """None if it never runs out."""
    listing: Listing
    is_new: bool
    """Whether its listing can make more. What was sold to the shop may be one of a kind."""

    @property
    def price(self) -> int | None:
        """None while nobody has given it one, so that nothing is free by oversight."""
        if self.listing.price is not None:
            return self.listing.price
        return self.thing.price if self.thing.price is not None else self.thing.unit_price or None


def wares_of(
    listings: Mapping[str, Listing], stock: Things, entries: Mapping[str, Carriable], always: Iterable[str] = ()
) -> dict[str, Ware]:
    """`always` is the ids of entries that are endless unless they are listed otherwise."""
    unlisted = {Thing.of(entries[id]).key: Listing(id, is_endless=True) for id in always}
    second_hand = {key: Listing(thing.entry_id if _is_as_new(thing) else "") for key, thing in stock.items()}
    wares = {}
    for key, listing in {**second_hand, **unlisted, **listings}.items():
        new, held = listing.thing(entries), stock.get(key)
        if new and new.key == key:
            wares[key] = Ware(key, new, None if listing.is_endless else held.count if held else 0, listing, True)
        elif held:
            wares[key] = Ware(key, held.counted(1), held.count, listing, False)
    return wares


def _is_as_new(thing: Thing) -> bool:
    return not (thing.wear or thing.note) and thing.price is None
