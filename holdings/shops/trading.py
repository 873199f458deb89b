"""A purchase and a sale. Each can be checked without being made, which a request that waits needs."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from campaigns import log
from characters import editing
from characters.belongings.models import Holder
from characters.belongings.moving import Outside, Place, check_purse, coins_of, move, things_of
from characters.ledger import WORLD
from characters.models import Character
from characters.profile import MAX_PURSE
from holdings.shops.stock import Stock
from rules.common.holdings.shops import Ware
from rules.common.things import MAX_COUNT, Thing, added
from rules.common.wording import with_article
from rules.engine.errors import Illegal, Stale

Owner = Character | Holder
"""A holder here is the party."""


def in_a_sentence(thing: Thing) -> str:
    return with_article(thing.name) if thing.count == 1 else thing.label


def check_can_pay(payer: Owner, coins: int) -> None:
    purse = coins_of(payer)
    check_purse(payer, purse, purse - coins)


def check_can_take(taker: Owner, coins: int = 0, thing: Thing | None = None) -> None:
    if coins_of(taker) + coins > MAX_PURSE:
        raise Illegal(f"{taker.name}'s purse can't hold more than {MAX_PURSE:,} {taker.campaign.currency}.")
    if thing:
        added(things_of(taker), thing)


def held_by(character: Character, key: str) -> Thing | None:
    """All that a character has of a thing, in use or not."""
    things = character.campaign.system.gear.everything(character.sheet)
    counts = Counter[str]()
    for thing in things:
        counts[thing.key] += thing.count
    for thing in things:
        if thing.key == key:
            return thing.counted(min(counts[key], MAX_COUNT))
    return None


def _check_open(stock: Stock) -> None:
    if stock.shop.is_closed:
        raise Illegal("The shop is closed.")


@dataclass(frozen=True)
class Purchase:
    stock: Stock
    ware: Ware
    count: int
    buyer: Owner
    payer: Owner
    coins: int

    @property
    def thing(self) -> Thing:
        return self.ware.thing.counted(self.count)

    def check(self) -> None:
        shop, ware = self.stock.shop, self.ware
        _check_open(self.stock)
        if ware.left == 0:
            raise Stale(f"{shop.name} has sold out of {ware.thing.name}.")
        if ware.left is not None and ware.left < self.count:
            raise Stale(f"{shop.name} has only {ware.left:,} of {ware.thing.name} left.")
        if (settlement := self.stock.settlement) and not self.stock.is_supplied(ware):
            has = f"nothing above tier {self.stock.top_tier}" if self.stock.top_tier else "nothing on sale"
            raise Illegal(f"{ware.thing.name} is of tier {self.stock.tier_of(ware)}, and {settlement.name} has {has}.")
        check_can_pay(self.payer, self.coins)
        check_can_take(self.buyer, thing=self.thing)

    def carry_out(self, person: str = "") -> None:
        self.check()
        campaign, shop = self.stock.campaign, self.stock.shop
        title = f"{self.buyer.name} buys {in_a_sentence(self.thing)}"
        purse = "" if self.payer is self.buyer else " of the party's"
        log.announce(campaign, title, f" at {shop.name}, for {self.coins:,} {campaign.currency}{purse}")
        shelf: Place = Outside(shop.id) if self.ware.left is None else self.stock.holder
        move(campaign, self.payer, Outside(shop.id), self.coins, reason=title, person=person)
        move(campaign, shelf, self.buyer, things=[self.thing], reason=title, person=person)


def worth_at(stock: Stock | None, thing: Thing) -> int:
    """Of one. A shop values nothing above what it asks for it, or its own wares could be sold back at a profit.

    A name or a note makes a ware another thing, and any player can give it one. So its entry counts too.
    """
    wares, key = stock.wares.values() if stock else (), thing.key
    alike = [one for one in wares if one.key == key or (one.is_new and one.thing.entry_id == thing.entry_id != "")]
    return min([thing.unit_price, *[ware.price for ware in alike if ware.price is not None]])


def offer_for(seller: Character, stock: Stock | None, thing: Thing) -> Decimal:
    """What a shop pays for a stack, or with None what the system says that anyone does."""
    value = worth_at(stock, thing) * thing.count
    economy, black_market = seller.campaign.system.economy, bool(stock and stock.shop.black_market)
    if stock and stock.shop.pays is not None:
        offer = Decimal(value * stock.shop.pays // 100)
    else:
        offer = economy.offer(value, black_market)
    # No seller's skill takes an offer past the price, at which the shop would sell the thing back.
    return max(offer, min(offer + offer * economy.premium(seller.sheet, black_market) // 100, Decimal(value)))


@dataclass(frozen=True)
class Sale:
    stock: Stock | None
    seller: Character
    thing: Thing
    amount: Decimal

    def check(self) -> None:
        if self.stock:
            _check_open(self.stock)
        if not (held := held_by(self.seller, self.thing.key)):
            raise Stale(f"{self.seller.name} no longer has {self.thing.name}.")
        if held.count < self.thing.count:
            raise Illegal(f"{self.seller.name} has only {held.count:,} of {held.name}.")
        check_can_take(self.seller, int(self.amount))

    def carry_out(self, person: str = "") -> None:
        self.check()
        campaign, stock = self.seller.campaign, self.stock
        title = f"{self.seller.name} sells {in_a_sentence(self.thing)}"
        log.announce(
            campaign, title, f"{f' at {stock.shop.name}' if stock else ''}, for {self.amount:,} {campaign.currency}"
        )
        till = Outside(stock.shop.id if stock else WORLD)
        shelf: Place = stock.holder if stock and stock.has_room_for(self.thing) else till
        move(campaign, self.seller, shelf, things=[self.thing], reason=title, person=person)
        coins, changes = campaign.system.economy.take_in(self.seller.document["sheet"], self.amount)
        if changes:
            editing.apply(self.seller, changes, campaign.act.by)
        move(campaign, till, self.seller, coins, reason=title, person=person)
