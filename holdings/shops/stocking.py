"""The GM's work on a shop: founding it, listing wares and counting them."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.models import Campaign, Member
from characters.belongings import holders
from characters.belongings.moving import move
from characters.ledger import WORLD
from holdings import records, revealing
from holdings.shops.stock import KIND, Stock
from rules.common.documents import plain
from rules.common.holdings.records import Record, Settlement, Shop
from rules.common.holdings.shops import MAX_WARES, Listing, Ware
from rules.common.things import Thing
from rules.common.wording import counted
from rules.engine.errors import Illegal, Stale


def merchants_of(settlement: Settlement) -> Shop:
    """For a game in which any settlement sells whatever its tier allows."""
    name = f"Merchants of {settlement.name}"[:60]
    return Shop(id=records.new_id(), name=name, at=settlement.id, sells_everything=True, is_closed=settlement.is_hidden)


def follow_record(campaign: Campaign, before: Record | None, after: Record | None) -> None:
    """Keep the shops' holders in step with a record that the GM has made, edited or struck out."""
    match before, after:
        case None, Shop() as shop:
            holders.create(campaign, KIND, shop.name, shop.id, {"wares": {}})
        case Shop(), Shop() as shop:
            holders.write(holders.get(campaign, shop.id), {"name": shop.name})
        case Shop() as shop, None:
            holders.delete(holders.get(campaign, shop.id))
        case None, Settlement() as settlement if campaign.system.economy.goods:
            records.store(campaign, merchants := merchants_of(settlement))
            follow_record(campaign, None, merchants)


def open_or_close(gm: Member, shop: Shop) -> None:
    """Players who saw it open are told that it closes."""
    campaign, turned = gm.campaign, replace(shop, is_closed=not shop.is_closed)
    campaign.act.entitle(title := f"{shop.name} {'closes' if turned.is_closed else 'opens'}")
    records.store(campaign, turned)
    records.add_to_chronicle(campaign, replace(shop, is_closed=False), f"{title}.", gm.name)
    revealing.follow_record(gm, records.load_records(campaign), shop, turned)


def _entitle(stock: Stock, title: str) -> None:
    stock.campaign.act.entitle(title, secret=True)
    stock.campaign.act.undate()


def add(stock: Stock, listings: Sequence[Listing], count: int | None) -> None:
    """List wares, with that many more of each, or with None an endless supply."""
    made = [(thing, listing) for listing in listings if (thing := listing.thing(stock.goods))]
    if not made:
        raise Stale("There is nothing of that kind left to stock.")
    if len(stock.listings.keys() | {thing.key for thing, _ in made}) > MAX_WARES:
        raise Illegal(f"A shop lists at most {MAX_WARES:,} wares. Stock fewer, or make another shop.")
    what = made[0][0].counted(count or 1).label if len(made) == 1 else counted(len(made), "ware")
    _entitle(stock, f"{stock.shop.name} stocks {what}")
    terms = {}
    for thing, listing in made:
        earlier = stock.listings.get(thing.key, listing)
        price = earlier.price if listing.price is None else listing.price
        terms[f"details.wares.{thing.key}"] = plain(replace(earlier, price=price, is_endless=count is None))
    holders.write(stock.holder, terms)
    if count:
        move(stock.campaign, WORLD, stock.holder, things=[thing.counted(count) for thing, _ in made])


def change(stock: Stock, ware: Ware, listing: Listing, count: int | None) -> None:
    """Set a ware's terms, and how many there are. A new note, or a named thing's price, makes it another."""
    _entitle(stock, f"{stock.shop.name} changes its terms for {ware.thing.name}")
    thing = (listing.thing(stock.goods) if ware.is_new else None) or ware.thing
    if thing.key != ware.key:
        if thing.key in stock.wares:
            raise Illegal(f"{stock.shop.name} has {thing.name} on those terms already.")
        remove(stock, ware)
    holders.write(stock.holder, {f"details.wares.{thing.key}": plain(replace(listing, is_endless=count is None))})
    _recount(stock, thing, count or 0)


def remove(stock: Stock, ware: Ware) -> None:
    _entitle(stock, f"{stock.shop.name} stops selling {ware.thing.name}")
    _recount(stock, ware.thing, 0)
    holders.write(stock.holder, {f"details.wares.{ware.key}": None})


def _recount(stock: Stock, thing: Thing, count: int) -> None:
    held = stock.holder.things.get(thing.key)
    if more := count - (held.count if held else 0):
        ends = (WORLD, stock.holder) if more > 0 else (stock.holder, WORLD)
        move(stock.campaign, ends[0], ends[1], things=[thing.counted(abs(more))])
