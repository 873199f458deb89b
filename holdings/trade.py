"""Characters' own buying, selling and harvesting, as the ledger, settlements and deposits see it."""

from django.db.models import Count, Sum

from campaigns.models import Campaign, Member
from characters import ledger, roster
from characters.belongings.moving import Outside, Place, account_of, move
from characters.ledger import WORLD
from characters.models import Character
from characters.setups import party_state
from holdings import records
from play.models import Procedure
from play.procedures import procedures
from rules.common.holdings.records import Deposit, Settlement, Shop
from rules.common.holdings.trade import HarvestSource, Market, Payment, Surroundings


def record_payment(procedure: Procedure, character: Character, payment: Payment, by: Member) -> None:
    """The step has moved any things itself."""
    ends: tuple[Place, Place] = Outside(payment.deposit or WORLD), character
    source, destination = reversed(ends) if min(payment.coins, payment.quantity) < 0 else ends
    move(procedure.campaign, source, destination, abs(payment.coins), reason=payment.reason)
    if payment.quantity:
        accounts = account_of(source), account_of(destination)
        line = ledger.Line(*accounts, payment.reason, item=payment.item, quantity=abs(payment.quantity))
        ledger.enter(procedure.campaign, [line])


def give_starting_purse(character: Character, by: Member) -> None:
    if coins := by.campaign.system.economy.starting_purse(character.document["sheet"]):
        move(by.campaign, WORLD, character.piece, coins, reason="Starting purse")


def begin_windfall(by: Member, account: str) -> None:
    """Begin whatever follows from a character's gaining money, as part of the same act."""
    campaign, economy = by.campaign, by.campaign.system.economy
    gainers = [one for one in roster.living(campaign) if one.piece == account] if economy.goods else []
    if gainers and (step := economy.windfall(party_state(campaign, gainers).board, account)):
        procedures.begin(by, f"Fortune: {gainers[0].name}", step, gainers)


def remaining_in(campaign: Campaign, deposits: list[Deposit]) -> dict[str, int]:
    """How many units are left in each deposit, or how many attempts in a carcass."""
    left = {one.id: 1 if one.carcass else one.supply for one in deposits}
    carcasses = {one.id for one in deposits if one.carcass}
    for side, sign in (("source", -1), ("destination", 1)) if deposits else ():
        moved = campaign.ledger.standing().filter(**{f"{side}__in": left}).order_by().values_list(side)
        for id, times, units in moved.annotate(Count("pk"), Sum("quantity")):
            left[id] += sign * (times if id in carcasses else units)
    return {id: max(0, count) for id, count in left.items()}


def surroundings_of(campaign: Campaign) -> Surroundings | None:
    if not (kinds := campaign.system.economy.goods):
        return None
    all_records = records.load_records(campaign)
    markets = {
        town.id: Market(town.name, all_records.stock_tier(town, campaign.day)) for town in all_records.all(Settlement)
    }
    for shop in all_records.all(Shop):
        if shop.black_market and (town := markets.get(shop.at)):
            markets[shop.id] = Market(f"{shop.name}, {town.name}", town.stock_tier, is_black=True)
    remaining = remaining_in(campaign, all_records.all(Deposit))
    lodes = {
        one.id: HarvestSource(
            one.name, one.resource or one.name, one.tier, one.mark, None if one.carcass else left, one.hours
        )
        for one in all_records.all(Deposit)
        if (left := remaining[one.id])
    }
    goods = campaign.catalogue.filter(kind__in=kinds).values_list("slug", "kind", "document")
    return Surroundings(markets, lodes, {slug: (kind, document) for slug, kind, document in goods})
