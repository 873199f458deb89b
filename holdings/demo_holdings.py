"""The demo's holdings: a ruined keep, a village, a quest and a threat."""

from campaigns.models import Campaign, Member
from characters import roster
from characters.belongings.moving import move
from characters.ledger import PARTY, WORLD
from holdings import records
from holdings.shops import stocking
from holdings.shops.stock import Stock, goods_in
from rules.common.holdings.records import (
    Commission,
    Component,
    Contact,
    Project,
    Quest,
    Route,
    Settlement,
    Shop,
    Stronghold,
    Threat,
)
from rules.common.holdings.shops import Listing

_STAGES = """Pedlars stop coming over the moor.
Sheep are found dead, and uneaten.
An outlying farm is burned.
The north road is cut.
A grey banner is seen from the village.
The host comes down from the hills."""


def add_demo_holdings(gm: Member) -> None:
    campaign, keep, village = gm.campaign, "stronghold", "village"
    party = tuple(character.piece for character in roster.living(campaign))
    home = Stronghold(
        id=keep,
        name="Rookery Keep",
        text="A square tower and a yard of nettles. The rooks were here first.",
        sort="fortress",
        condition="ruined",
        spaces=1,
    )
    records.save(campaign, home, "The party takes possession of Rookery Keep.", "A debt, paid in stones")
    for record in (
        Component(id="gate", name="The yard gate", at=keep, marks=2, stands="gate"),
        Project(
            id="palisade",
            name="Palisade",
            text="Stakes where the curtain wall once stood.",
            at=keep,
            cost=60,
            days=7,
            adds="palisade",
        ),
        Project(
            id="watch",
            name="Watchman",
            at=keep,
            cost=20,
            days=2,
            adds="staff",
            count=2,
            upkeep=6,
            fights_as=campaign.system.economy.usual_guard,
        ),
        Settlement(
            id=village,
            name="Aldermere",
            text="Forty roofs and a mill, a day down the valley.",
            tier=2,
            tiers=((1, 2),),
            income=15,
        ),
        Route(id="road", name="The toll road", start=keep, end=village, state="threatened"),
        Contact(
            id="miller",
            name="The miller",
            at=village,
            access="Carts, and all the gossip",
            obligations="Keep the road open",
        ),
        Quest(
            id="tollhouse",
            name="Clear the tollhouse",
            objective="Drive the bandits off the toll road.",
            reward=25,
            participants=party,
        ),
        Commission(
            id="wardens",
            name="Wardens of Aldermere",
            issuer="The village moot",
            objective="Make the toll road safe.",
            reward="The wardenship, and its dues",
            limits="No new tolls",
            grants=village,
        ),
        Threat(id="host", name="The Grey Host", text="Something is gathering the hill clans.", stages=_STAGES),
    ):
        records.store(campaign, record)
    _add_shop(
        campaign, Shop(id="smithy", name="The smithy", text="Arms, harness, and a shelf of remedies.", at=village)
    )
    move(campaign, WORLD, PARTY, 150, reason="The last job's pay", person=gm.name)
    move(campaign, PARTY, WORLD, 30, reason="A cart and a mule", person=gm.name)


def _add_shop(campaign: Campaign, shop: Shop) -> None:
    """Two each of the first few of every kind, and no end of nails."""
    records.store(campaign, shop)
    stocking.follow_record(campaign, None, shop)
    by_kind: dict[str, list[Listing]] = {}
    for entry in goods_in(campaign).values():
        if entry.price:
            by_kind.setdefault(entry.kind, []).append(Listing(entry.id))
    gear = [listing for listings in by_kind.values() for listing in listings[:4]]
    for listings, count in (gear, 2), ([Listing(name="Keg of nails", price=4)], None):
        if listings:
            stocking.add(Stock(campaign, records.load_records(campaign), shop), listings, count)
