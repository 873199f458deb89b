"""What a shop has for sale. A shop is a record, and its stock is a holder with the same id."""

from functools import cached_property
from itertools import islice

from campaigns.memory import writes_to
from campaigns.models import Campaign
from characters.belongings import holders
from characters.belongings.models import Holder
from characters.models import CatalogueEntry
from holdings.models import StoredRecord
from rules.common.documents import typed
from rules.common.entries import Carriable
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Settlement, Shop
from rules.common.holdings.shops import MAX_WARES, Listing, Listings, Ware, wares_of
from rules.common.things import MAX_COUNT, MAX_STACKS, Thing
from rules.engine.errors import Stale

KIND = "shop"
"""Of holder."""
_CATALOGUE, _STOCK = writes_to(CatalogueEntry), writes_to(CatalogueEntry, Holder, StoredRecord)


def goods_in(campaign: Campaign) -> dict[str, Carriable]:
    """The catalogue's entries that can be bought, by id."""

    def read() -> dict[str, Carriable]:
        kinds = {kind.kind: kind for kind in campaign.system.entry_types if issubclass(kind, Carriable)}
        rows = campaign.catalogue.filter(kind__in=kinds).values_list("kind", "document")
        return {entry.id: entry for kind, document in rows if not (entry := typed(document, kinds[kind])).is_natural}

    return campaign.memory.get("goods", _CATALOGUE, read)


def open_shops(all_records: AllRecords) -> list[Shop]:
    return [shop for shop in all_records.all(Shop) if not shop.is_closed]


class Stock:
    """One shop's, as it is when first read."""

    def __init__(self, campaign: Campaign, all_records: AllRecords, shop: Shop) -> None:
        self.campaign, self.shop = campaign, shop
        self.settlement = all_records.one(Settlement, shop.at)
        self.top_tier = all_records.stock_tier(self.settlement, campaign.day) if self.settlement else None

    @cached_property
    def holder(self) -> Holder:
        return holders.get(self.campaign, self.shop.id)

    @cached_property
    def listings(self) -> dict[str, Listing]:
        return typed(self.holder.details, Listings).wares

    @cached_property
    def goods(self) -> dict[str, Carriable]:
        return goods_in(self.campaign)

    @cached_property
    def wares(self) -> dict[str, Ware]:
        def work_out() -> dict[str, Ware]:
            priced = (id for id, entry in self.goods.items() if entry.price and not entry.is_secret)
            always = islice(priced, MAX_WARES if self.shop.sells_everything else 0)
            return wares_of(self.listings, self.holder.things, self.goods, always)

        return self.campaign.memory.get(("wares", self.shop.id), _STOCK, work_out)

    def ware(self, key: str) -> Ware:
        if ware := self.wares.get(key):
            return ware
        raise Stale(f"{self.shop.name} no longer has that.")

    def tier_of(self, ware: Ware) -> int:
        return ware.listing.tier or self.campaign.system.economy.tier_of(ware.thing)

    def is_supplied(self, ware: Ware) -> bool:
        """Whether its settlement's stock has reached a ware's tier (HO-10)."""
        return self.top_tier is None or self.tier_of(ware) <= self.top_tier

    def state_of(self, ware: Ware) -> str:
        """Why none of a ware can be bought."""
        if ware.left == 0:
            return "Sold out"
        if not self.is_supplied(ware):
            return "Not in stock"
        return "No price yet" if ware.price is None else ""

    def has_room_for(self, thing: Thing) -> bool:
        """A shop puts what it buys on sale, unless it has no end of them or its shelves are full."""
        ware = self.wares.get(thing.key)
        if ware and ware.left != 0:
            return ware.left is not None and ware.left + thing.count <= MAX_COUNT
        return len(self.holder.things) < MAX_STACKS
