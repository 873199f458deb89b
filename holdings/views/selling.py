"""The dialog in which a character's thing is sold."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple, cast

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.members.access import BOTH, for_players
from campaigns.models import Campaign, Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import roster, sheet_locks
from characters.belongings import handling
from characters.belongings.listing import listed
from characters.belongings.offers import Offer
from characters.models import Character
from characters.setups import party_state
from holdings import records, requests
from holdings.shops.forms import SellForm
from holdings.shops.stock import Stock, open_shops
from holdings.shops.trading import Sale, held_by, in_a_sentence, offer_for, worth_at
from holdings.views.buying import count_in
from play.procedures import procedures
from play.views.procedures import result
from rules.common.holdings.all_records import AllRecords
from rules.common.holdings.records import Request
from rules.common.holdings.trade import Deal
from rules.common.orders import HasOdds
from rules.common.things import Thing
from rules.engine.errors import Illegal, Refused, Stale
from rules.engine.steps import Step


class Bid(NamedTuple):
    """What one buyer would pay."""

    stock: Stock | None
    amount: Decimal
    haggling: Step[Any] | None

    @property
    def terms(self) -> tuple[Decimal, int]:
        return self.amount, self.stock.shop.shrewdness if self.stock else 0


def offer_to_sell(member: Member, character: Character) -> Callable[[Thing], list[Offer]]:
    def offers(thing: Thing) -> list[Offer]:
        if character.is_dead or character.is_retired:
            return []
        return [Offer("Sell", reverse("sell-thing", args=[character.campaign_id, character.pk, thing.key]))]

    return offers


def _buyers(campaign: Campaign, all_records: AllRecords) -> dict[str, Stock | None]:
    """The open shops that buy. With none open there is anyone, unless the game's trade needs a market."""
    if shops := open_shops(all_records):
        return {shop.id: Stock(campaign, all_records, shop) for shop in shops if shop.pays != 0}
    return {} if campaign.system.economy.goods else {"": None}


def _bid(seller: Character, stock: Stock | None, thing: Thing) -> Bid:
    campaign, haggling = seller.campaign, None
    if stock and stock.shop.pays is None and (worth := worth_at(stock, thing)):
        account = stock.shop.id if stock.has_room_for(thing) else ""
        shop = stock.shop
        deal = Deal(thing.key, thing.count, worth, shop.name, shop.black_market, account, shop.shrewdness)
        haggling = campaign.system.economy.haggle(seller.piece, deal)
    return Bid(stock, offer_for(seller, stock, thing), haggling)


@for_players(BOTH)
def sell(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    campaign, seller = member.campaign, roster.editable(member, id)
    if seller not in roster.living(campaign):
        raise Illegal(f"{seller.name} isn't with the party.")
    handling.refuse_in_a_fight(member, seller)
    if not (held := held_by(seller, key)):
        raise Http404
    all_records = records.load_records(campaign)
    form, buyers = SellForm(held, campaign.currency, sent(request)), _buyers(campaign, all_records)
    if not form.is_valid():
        thing = held.counted(count_in(sent(request) or request.GET, held.count))
        bids = [bid for stock in buyers.values() if (bid := _bid(seller, stock, thing)).amount]
        context = {"one": listed(campaign.system, held), "what": in_a_sentence(thing), "seller": seller}
        return fragment(
            request, member, "holdings/shops/sell.html", form=form, bids=_with_odds(seller, bids), **context
        )
    thing, way, shop = form.thing(), form.cleaned_data["way"], form.cleaned_data["shop"]
    if way == "named":
        _name_a_price(member, all_records, seller, thing, form.cleaned_data["price"], buyers)
        return done(request)
    if shop not in buyers:
        raise Stale("They aren't buying now. Name a price for the GM to accept.")
    bid = _bid(seller, buyers[shop], thing)
    if not bid.amount:
        raise Illegal(f"Nothing is offered for {thing.label}. Name a price for the GM to accept.")
    if form.cleaned_data["seen"] not in (None, bid.amount):
        raise Stale(f"The offer for {thing.label} is {bid.amount:,} {campaign.currency}, not what your screen showed.")
    if way == "offer":
        Sale(bid.stock, seller, thing, bid.amount).carry_out()
        return done(request)
    if not bid.haggling:
        raise Illegal("This buyer doesn't haggle.")
    sheet_locks.refuse_in_a_fight(campaign, "haggling", [seller])
    tapped = seller.piece if seller.controller_id == member.pk else ""
    title = f"{seller.name} haggles over {in_a_sentence(thing)}"
    return result(request, member, procedures.begin(member, title, bid.haggling, [seller], tapped))


def _with_odds(seller: Character, bids: list[Bid]) -> list[tuple[Bid, str]]:
    """The best first. The odds are worked out once for buyers who haggle alike."""
    steps = {bid.terms: cast(HasOdds, bid.haggling) for bid in bids if isinstance(bid.haggling, HasOdds)}
    board = party_state(seller.campaign, [seller]).board if steps else None
    try:
        odds = {terms: step.outlook(board) for terms, step in steps.items()}
    except Refused as refusal:
        odds = dict.fromkeys(steps, str(refusal))
    return [(bid, odds.get(bid.terms, "") if bid.haggling else "") for bid in sorted(bids, key=lambda bid: -bid.amount)]


def _name_a_price(
    member: Member,
    all_records: AllRecords,
    seller: Character,
    thing: Thing,
    coins: int,
    buyers: dict[str, Stock | None],
) -> None:
    """If only one shop is buying, the thing goes to it. Otherwise the GM's word needs no buyer."""
    usual = max((offer_for(seller, stock, thing) for stock in buyers.values()), default=0)
    asked = Request(
        id=records.new_id(),
        name=f"Selling {thing.label}"[:60],
        to=seller.piece,
        coins=coins,
        item=thing.name,
        quantity=thing.count,
        shop=next(iter(buyers)) if len(buyers) == 1 else "",
        sells=thing.key,
        usual=f"{usual:,}" if usual else "",
    )
    requests.make(member, all_records, asked, needs_gm=not member.is_gm)
