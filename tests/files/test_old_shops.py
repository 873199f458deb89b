"""The shops, wares and requests that earlier releases stored come through whole."""

from pathlib import Path

import pytest

from campaigns.models import Campaign
from files.archive.importing import import_campaign
from files.upgrading import campaigns_behind, upgrade_campaigns
from rules.common.documents import plain
from rules.common.holdings.records import Shop
from rules.common.upgrades import BELONGINGS_BECAME_THINGS, UPGRADES
from tests.campaigns.visitors import Visitor
from tests.holdings.shopping import Store, waiting
from tests.holdings.stewards import Steward


def shops_of(home):
    return {shop.name: Store(home, id=shop.id) for shop in home.all_records.all(Shop)}


def terms(shop):
    return {name: (ware.price, ware.listing.tier, ware.left) for name, ware in shop.wares.items()}


@pytest.mark.parametrize(("system", "more"), [("steel-age", []), ("last-war", ["Merchants of Aldermere"])])
def test_an_archive_brings_its_shop_and_the_merchants_that_its_game_had(owner, system, more):
    with (Path(__file__).parent / f"frozen/archive-3-{system}.zip").open("rb") as file:
        shops = shops_of(Steward(Visitor(import_campaign(file, owner))))
    assert list(shops) == ["The smithy", *more]
    assert terms(shops["The smithy"]) == {"Keg of nails": (4, 1, None), "Mail shirt": (90, 3, None)}
    assert all(len(shops[name].wares) > 20 for name in more)


def test_a_database_keeps_every_ware_note_and_request(campaign, gm):
    stored = [
        ("settlement", "town", "Town", {"tier": 2, "tiers": [[1, 2]]}),
        ("shop", "smithy", "Smithy", {"at": "town"}),
        ("shop", "cart", "Cart", {}),
        ("ware", "one", "buckler", {"at": "smithy", "price": 7, "text": "Dented"}),
        ("ware", "two", "Buckler", {"at": "smithy", "price": 9, "tier": 3, "text": "Dented"}),
        ("ware", "ship", "Warship", {"at": "smithy", "price": 10**9}),
        ("ware", "stray", "Nails", {}),
        ("spending", "buying", "Purchase: buckler", {"by": "Pip", "to": "world", "coins": 7, "buys": "one"}),
        ("spending", "taking", "A gift", {"by": "Pip", "to": "world", "item": "silver cup", "quantity": 1}),
        ("spending", "gone", "Purchase: Rope", {"by": "Pip", "to": "world", "coins": 1, "buys": "struck-out"}),
    ]
    for kind, id, name, more in stored:
        campaign.records.create(kind=kind, slug=id, document={"id": id, "name": name, **more}, gm_note=f"On {id}")
    line = {"source": "world", "destination": "party", "coins": 10, "item": "Silver cup", "quantity": 1}
    campaign.ledger.create(day=1, person="Mara", reason="Old", **line)
    versions = plain(campaign.system.upgrader.versions) | {"shared": UPGRADES.index(BELONGINGS_BECAME_THINGS) + 1}
    Campaign.objects.update(stored_versions=versions)

    upgrade_campaigns(campaigns_behind())

    shops = shops_of(home := Steward(gm))
    assert {name: (home.all_records[shop.id].is_closed, terms(shop)) for name, shop in shops.items()} == {
        "Smithy": (False, {"Buckler": (7, 1, None), "Buckler (2)": (9, 3, None), "Warship": (10**9, 1, None)}),
        "Cart": (True, {}),
        "Wares without a shop": (True, {"Nails": (0, 1, None)}),
    }
    second = shops["Smithy"].wares["Buckler (2)"]
    assert (second.thing.entry_id, second.thing.note, second.listing.gm_note) == ("buckler", "Dented", "On two")
    assert [gm.command("approve-request", id).status_code for id in waiting(home)] == [204, 204, 409]
    assert (home.purse, home.stash, campaign.records.get(slug="smithy").gm_note) == (3, {"Buckler": 1}, "On smithy")
