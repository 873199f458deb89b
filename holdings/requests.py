"""What players ask of the GM: something from the treasury, the party's coin for a purchase, or a price."""

from dataclasses import dataclass
from decimal import Decimal

from django.dispatch import Signal
from msgspec.structs import replace

from campaigns.acts.values import WHOLE
from campaigns.memory import attached
from campaigns.models import Campaign, Member
from characters import roster
from characters.belongings import holders
from characters.belongings.moving import move
from characters.ledger import PARTY, WORLD
from characters.models import Character
from holdings import records
from holdings.shops.stock import Stock
from holdings.shops.trading import Owner, Purchase, Sale, check_can_pay, check_can_take, held_by, in_a_sentence
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Request, Shop
from rules.common.things import Thing
from rules.engine.errors import Illegal, Refused, Stale

MAX_WAITING = 20
"""Of one person's."""
declined = Signal()
"""Sent with `campaign`, `asker` and `words`, within the act by which a GM turns a player's request down."""


@dataclass(frozen=True)
class Withdrawal:
    """From the treasury, to a character or with None to the world."""

    campaign: Campaign
    taker: Owner | None
    coins: int
    thing: Thing | None
    reason: str

    def check(self) -> None:
        party = holders.party(self.campaign)
        check_can_pay(party, self.coins)
        if self.thing and (held := party.things[self.thing.key].count) < self.thing.count:
            raise Illegal(f"The stash holds only {held:,} of {self.thing.name}.")
        if self.taker:
            check_can_take(self.taker, self.coins, self.thing)

    def carry_out(self, person: str = "") -> None:
        self.check()
        self.campaign.act.entitle(self.reason)
        things = [self.thing] if self.thing else []
        move(self.campaign, PARTY, self.taker or WORLD, self.coins, things, self.reason, person)


def _character(campaign: Campaign, piece: str) -> Character:
    for character in roster.living(campaign):
        if character.piece == piece:
            return character
    raise Illegal("The character is no longer with the party.")


def _owner(campaign: Campaign, account: str) -> Owner:
    return holders.party(campaign) if account == PARTY else _character(campaign, account)


def _stock(campaign: Campaign, all_records: AllRecords, id: str) -> Stock:
    if shop := all_records.one(Shop, id):
        return Stock(campaign, all_records, shop)
    raise Stale("The shop is no longer there.")


def _asked_for(campaign: Campaign, all_records: AllRecords, asked: Request) -> Purchase | Sale | Withdrawal:
    """What granting a request would do now."""
    if asked.buys:
        stock, buyer = _stock(campaign, all_records, asked.shop), _owner(campaign, asked.to)
        payer = buyer if asked.is_own_coin or asked.to == PARTY else holders.party(campaign)
        return Purchase(stock, stock.ware(asked.buys), asked.quantity, buyer, payer, asked.coins)
    if asked.sells:
        seller = _character(campaign, asked.to)
        if not (held := held_by(seller, asked.sells)):
            raise Stale(f"{seller.name} no longer has {asked.item}.")
        market = _stock(campaign, all_records, asked.shop) if asked.shop else None
        return Sale(market, seller, held.counted(asked.quantity), Decimal(asked.coins))
    thing = holders.party(campaign).things.get(asked.thing)
    if asked.quantity and not thing:
        raise Stale(f"The stash has no {asked.item}.")
    taker = None if asked.to == WORLD else _owner(campaign, asked.to)
    return Withdrawal(campaign, taker, asked.coins, thing and thing.counted(asked.quantity), asked.name)


def obstacle_to(campaign: Campaign, all_records: AllRecords, asked: Request) -> str:
    """Why a request can't be granted now."""
    try:
        _asked_for(campaign, all_records, asked).check()
    except Refused as refusal:
        return str(refusal)
    return ""


def in_words(campaign: Campaign, all_records: AllRecords, asked: Request) -> str:
    """As in "Ada asks to buy a Spear at The smithy for Borin, with 9 coins of the party's"."""
    names = {one.piece: one.name for one in roster.matching(campaign, lambda one: one.piece == asked.to)}
    who, coins = names.get(asked.to, "the stash"), f"{asked.coins:,} {campaign.currency}"
    thing = in_a_sentence(Thing(asked.item, asked.quantity)) if asked.quantity else ""
    place = f" at {shop.name}" if (shop := all_records.one(Shop, asked.shop)) and not shop.is_closed else ""
    usual = f" (the usual price is {asked.usual})" if asked.usual else ""
    if asked.buys:
        purse = f"{who}'s own" if asked.is_own_coin else "the party's"
        return f"{asked.by} asks to buy {thing}{place} for {who}, with {coins} of {purse}{usual}"
    if asked.sells:
        return f"{asked.by} asks to sell {who}'s {Thing(asked.item, asked.quantity).label}{place} for {coins}{usual}"
    what = " and ".join(filter(None, [coins if asked.coins else "", thing]))
    taker, reason = f", for {who}" if names else "", f" (“{asked.name}”)" if asked.coins else ""
    return f"{asked.by} asks for {what} from the treasury{taker}{reason}"


def make(member: Member, all_records: AllRecords, asked: Request, needs_gm: bool) -> None:
    """Do it at once, or leave it for the GM. What couldn't be granted is refused now."""
    campaign, asked = member.campaign, replace(asked, by=member.name)
    deed = _asked_for(campaign, all_records, asked)
    if not needs_gm:
        deed.carry_out()
        return
    deed.check()
    waiting = [one for one in all_records.all(Request) if one.by == asked.by]
    if any(replace(one, id=asked.id) == asked for one in waiting):
        raise Stale("You have asked for that already, and the GM has yet to answer.")
    if len(waiting) >= MAX_WAITING:
        raise Illegal(f"{MAX_WAITING} requests of yours are waiting already. Withdraw one first.")
    campaign.act.entitle(words := in_words(campaign, all_records, asked))
    records.save(campaign, asked, f"{words}.", "")


def approve(gm: Member, all_records: AllRecords, asked: Request) -> None:
    _asked_for(gm.campaign, all_records, asked).carry_out(asked.by)
    _close(gm, asked, "approves")


def decline(member: Member, all_records: AllRecords, asked: Request) -> None:
    campaign = member.campaign
    _close(member, asked, "declines" if member.is_gm else "withdraws")
    players = (one for one in campaign.members.current() if member.is_gm and not one.is_gm)
    if asker := next((one for one in players if made_by(attached(one, campaign), [asked])), None):
        declined.send(Request, campaign=campaign, asker=asker, words=in_words(campaign, all_records, asked))


def _close(member: Member, asked: Request, verb: str) -> None:
    whose = f"{asked.by}'s" if member.is_gm else "their"
    member.campaign.act.entitle(title := f"{member.name} {verb} {whose} request: {asked.name}")
    records.add_to_chronicle(member.campaign, asked, f"{title}.", "")
    records.strike_out(member.campaign, asked)


def made_by(member: Member, waiting: list[Request]) -> list[Request]:
    """Names can be changed and shared, so only a request from before there were acts goes by its name."""
    if not waiting:
        return []
    changes = member.campaign.changes.filter(kind=records.KIND, record__in=[asked.id for asked in waiting])
    rows = changes.values_list("record", "values", "act__by")
    makers = {id: by for id, values, by in rows if values.get(WHOLE, [True])[0] is None}
    return [one for one in waiting if (makers[one.id] == member.pk if one.id in makers else one.by == member.name)]
