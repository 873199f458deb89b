"""Turning the wares that earlier releases kept as records into their shops' stock. None is lost."""

from collections import defaultdict

from msgspec.structs import replace

from campaigns.models import Campaign
from characters.belongings import holders
from characters.belongings.from_text import Lookup, with_lines
from characters.belongings.models import Holder
from characters.ledger import PARTY
from holdings import records
from holdings.models import StoredRecord
from holdings.shops.stock import KIND, goods_in
from holdings.shops.stocking import merchants_of
from rules.common.documents import plain
from rules.common.entries import Carriable
from rules.common.holdings.records import OldWare, Record, Request, Settlement, Shop
from rules.common.holdings.shops import Listing, Listings


def convert(campaign: Campaign, lookup: Lookup) -> None:
    all_records, goods = records.load_records(campaign), goods_in(campaign)
    notes = dict(campaign.records.filter(kind=OldWare.kind).values_list("slug", "gm_note"))
    # One without a settlement sold nothing, and players never saw it.
    shops = {one.id: replace(one, is_closed=not all_records.one(Settlement, one.at)) for one in all_records.all(Shop)}
    if campaign.system.economy.goods:
        shops |= {shop.id: shop for shop in map(merchants_of, all_records.all(Settlement))}
    strays = Shop(id=records.new_id(), name="Wares without a shop", is_closed=True)
    listings: dict[str, dict[str, Listing]] = defaultdict(dict)
    places: dict[str, tuple[str, str, str]] = {}
    for ware in all_records.all(OldWare):
        shop = shops.get(ware.at) or shops.setdefault(strays.id, strays)
        entry = lookup(ware.name)
        listing = Listing(entry.id if entry else "", "" if entry else ware.name, ware.text, ware.price, ware.tier, True)
        key = _list(listings[shop.id], replace(listing, gm_note=notes[ware.id]), ware.name, goods)
        places[ware.id] = shop.id, key, ware.name
        campaign.chronicle.filter(about=ware.id).update(about=shop.id)
    campaign.records.filter(kind=OldWare.kind).delete()
    for shop in shops.values():
        _store(campaign, shop)
        document = holders.empty_document(KIND, shop.name, plain(Listings(listings[shop.id])))
        Holder.objects.create(campaign=campaign, key=shop.id, kind=KIND, document=document)
    for asked in all_records.all(Request):
        if asked.buys:
            id, key, name = places.get(asked.buys, ("", asked.buys, asked.name))
            _store(campaign, replace(asked, to=PARTY, shop=id, buys=key, item=name, quantity=1))
        elif asked.quantity and (things := with_lines({}, [(asked.item, asked.quantity)], lookup)):
            thing = next(iter(things.values()))
            _store(campaign, replace(asked, thing=thing.key, item=thing.name, quantity=thing.count))


def _list(listings: dict[str, Listing], listing: Listing, name: str, goods: dict[str, Carriable]) -> str:
    """Add a listing, and return its key. Two wares that would be one thing are told apart by a number."""
    number = 1
    while (thing := listing.thing(goods)) is None or thing.key in listings:
        number += 1
        listing = replace(listing, entry=listing.entry if thing else "", name=f"{name} ({number})" if thing else name)
    listings[thing.key] = listing
    return thing.key


def _store(campaign: Campaign, record: Record) -> None:
    columns = {"kind": record.kind, "document": plain(record)}
    StoredRecord.objects.update_or_create(columns, campaign=campaign, slug=record.id)
