"""The dialog in which a ware is bought."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from campaigns.members.access import BOTH, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters.belongings import handling, holders
from characters.belongings.listing import listed
from characters.belongings.moving import coins_of
from characters.ledger import PARTY
from characters.models import Character
from holdings import records, requests
from holdings.shops.forms import BuyForm
from holdings.shops.stock import Stock
from holdings.shops.trading import in_a_sentence
from holdings.spending import may_spend
from rules.common.holdings.records import Request, Shop
from rules.common.holdings.shops import Ware
from rules.common.things import MAX_COUNT
from rules.engine.errors import Illegal, Stale


def ware_or_404(stock: Stock, key: str) -> Ware:
    if key not in stock.wares:
        raise Http404
    return stock.wares[key]


def count_in(typed: QueryDict, most: int = MAX_COUNT) -> int:
    """For the totals on a dialog's buttons, which follow the count as it is typed."""
    count = typed.get("count", "")
    return max(1, min(int(count), most)) if count.isascii() and count.isdigit() and len(count) < 9 else 1


@for_players(BOTH)
def buy(request: HttpRequest, member: Member, key: str, ware: str) -> HttpResponse:
    campaign, all_records = member.campaign, records.load_records(member.campaign)
    shop = records.find(all_records, Shop, key)
    if shop.is_closed and not member.is_gm:
        raise Stale("The shop is closed.")
    stock, form = Stock(campaign, all_records, shop), BuyForm(member, sent(request))
    found, spends = ware_or_404(stock, ware), may_spend(member, all_records)
    if not form.is_valid():
        return _dialog(request, member, form, stock, found, spends)
    way, count, to = form.cleaned_data["way"], form.cleaned_data["count"] or 1, form.cleaned_data["buyer"]
    if isinstance(buyer := form.buyers[to], Character):
        handling.refuse_in_a_fight(member, buyer)
    usual = _price_of(found, form.cleaned_data["seen"], way) * count
    is_own_coin = way != "party" and to != PARTY
    asked = Request(
        id=records.new_id(),
        name=f"Buying {found.thing.counted(count).label}"[:60],
        to=to,
        coins=form.cleaned_data["price"] if way == "named" else usual,
        item=found.thing.name,
        quantity=count,
        shop=key,
        buys=ware,
        is_own_coin=is_own_coin,
        usual=f"{usual:,}" if way == "named" and usual else "",
    )
    requests.make(member, all_records, asked, needs_gm=not (member.is_gm if way == "named" else is_own_coin or spends))
    return done(request)


def _price_of(ware: Ware, seen: int | None, way: str) -> int:
    if way == "named":
        return ware.price or 0
    if ware.price is None:
        raise Illegal(f"{ware.thing.name} has no price yet. Name one for the GM to accept.")
    if seen is not None and seen != ware.price:
        raise Stale(f"The price of {ware.thing.name} has changed, to {ware.price:,}. Open it again.")
    return ware.price


def _dialog(
    request: HttpRequest, member: Member, form: BuyForm, stock: Stock, ware: Ware, spends: bool
) -> HttpResponse:
    typed = sent(request) or request.GET
    buyer, count = form.buyers.get(typed.get("buyer", "")) or next(iter(form.buyers.values())), count_in(typed)
    context = {
        "one": listed(member.campaign.system, ware.thing),
        "state": "The shop is closed" if stock.shop.is_closed else stock.state_of(ware),
        "buyer": buyer,
        "is_for_the_stash": buyer is form.buyers[PARTY],
        "what": in_a_sentence(ware.thing.counted(count)),
        "total": (ware.price or 0) * count,
        "purse": coins_of(buyer),
        "party_purse": holders.party(member.campaign).coins,
    }
    return fragment(request, member, "holdings/shops/buy.html", form=form, ware=ware, spends=spends, **context)
