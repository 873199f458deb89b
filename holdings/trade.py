"""What procedures know of the holdings, and how their payments reach purses, shops and the ledger."""

from django.db.models import Count, Sum

from campaigns.models import Campaign, Member
from characters import editing, ledger, roster
from characters.belongings import holders
from characters.belongings.moving import Place, move
from characters.ledger import WORLD, Line
from characters.models import Character
from characters.setups import party_state
from holdings import records
from play.models import Procedure
from play.procedures import procedures
from rules.common.holdings.records import Deposit, Settlement
from rules.common.holdings.trade import HarvestSource, Payment, Surroundings


def record_payment(procedure: Procedure, character: Character, payment: Payment) -> None:
    """The step has changed the character's things itself, so only the other end and the ledger are left to do."""
    campaign, piece, reason, other = procedure.campaign, character.piece, payment.reason, payment.account or WORLD
    if payment.coins:
        ends: tuple[Place, Place] = (WORLD, character) if payment.coins > 0 else (character, WORLD)
        move(campaign, *ends, abs(payment.coins), reason=reason)
    elif thing := payment.gained or payment.given:
        campaign.act.entitle(reason, procedure.is_secret)
        # A shop may have been struck out while a roll waited.
        if payment.given and holders.find(campaign, other):
            move(campaign, WORLD, other, things=[thing], reason=reason)
        accounts = (other, piece) if payment.gained else (piece, other)
        ledger.enter(campaign, [Line(*accounts, reason, item=thing.name, quantity=thing.count)])
    else:
        # An empty line counts as a carcass's one attempt.
        ledger.enter(campaign, [Line(other, piece, reason)])


def outfit(character: Character, by: Member) -> None:
    """Give a new character what the kit leaves of the starting purse."""
    economy, sheet = by.campaign.system.economy, character.document["sheet"]
    if changes := economy.on_joining(sheet):
        editing.apply(character, changes, by)
    if coins := economy.starting_purse(sheet):
        move(by.campaign, WORLD, character, coins, reason="Starting purse")


def follow_gains(campaign: Campaign) -> None:
    """Begin whatever follows from the act's having made a character richer, as part of that act."""
    writer, economy = campaign.act, campaign.system.economy
    if not (writer.ledger_lines and writer.by and economy.goods):
        return
    accounts = {line.destination for line in writer.ledger_lines}
    if gainers := [one for one in roster.living(campaign) if one.piece in accounts]:
        board = party_state(campaign, gainers).board
        for gainer in gainers:
            if step := economy.windfall(board, gainer.piece):
                writer.entitle(*writer.title)
                procedures.begin(writer.by, f"Fortune: {gainer.name}", step, [gainer])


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
    all_records = records.load_records(campaign).known
    towns = {town.id: town.name for town in all_records.all(Settlement)}
    remaining = remaining_in(campaign, all_records.all(Deposit))
    lodes = {
        one.id: HarvestSource(
            one.name, one.resource or one.name, one.tier, one.mark, None if one.carcass else left, one.hours, one.price
        )
        for one in all_records.all(Deposit)
        if (left := remaining[one.id])
    }
    goods = campaign.catalogue.filter(kind__in=kinds).values_list("slug", "kind", "document")
    return Surroundings(
        towns, lodes, {slug: (kind, document) for slug, kind, document in goods if not document.get("is_hidden")}
    )
