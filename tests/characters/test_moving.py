"""`move` between characters, holders and the world."""

import pytest

from campaigns.acts.commands import commanding
from characters.belongings import holders
from characters.belongings.moving import move
from characters.ledger import PARTY, WORLD
from rules.common.things import MAX_COUNT, MAX_STACKS, Thing
from rules.engine.errors import Refused
from tests.characters.party import fresh
from tests.things import labels


def moved(campaign, *arguments, **options):
    with commanding(campaign.pk) as locked:
        move(locked, *arguments, reason="A test", **options)


def test_coin_and_things_pass_from_the_world_through_a_character_to_the_party(campaign, brannoch):
    before = labels(brannoch.sheet.things)
    moved(campaign, WORLD, brannoch, 30, [Thing("Torch", 3)])
    moved(campaign, brannoch, PARTY, 10, [Thing("torch", 2)])
    party = holders.party(campaign)
    assert (party.coins, labels(party.things)) == (10, ["Torch ×2"])
    assert (fresh(brannoch).profile.purse, labels(fresh(brannoch).sheet.things)) == (20, [*before, "Torch"])
    lines = campaign.ledger.filter(destination=PARTY).values_list("coins", "item", "quantity")
    assert list(lines) == [(10, "", 0), (0, "Torch", 2)]


@pytest.mark.parametrize(
    ("coins", "things", "why"),
    [
        (6, [], "The party's purse holds 5 coins, which is 1 short"),
        (5, [Thing("Rope")], "The party has no Rope"),
        (5, [Thing("Torch", 3)], "The party has only 2 of Torch"),
        (5, [Thing("Torch", 2), Thing("Torch")], "The party has no Torch"),
        (5, [Thing("Torch", -1)], "at least 1"),
        (-1, [], "can't be negative"),
    ],
)
def test_a_shortfall_is_refused_by_name_and_moves_nothing(campaign, brannoch, coins, things, why):
    moved(campaign, WORLD, PARTY, 5, [Thing("Torch", 2)])
    with pytest.raises(Refused, match=why.replace("coins", campaign.currency)):
        moved(campaign, PARTY, brannoch, coins, things)
    assert (holders.party(campaign).coins, fresh(brannoch).profile.purse) == (5, 0)


def test_stacks_have_limits(campaign):
    moved(campaign, WORLD, PARTY, things=[Thing(f"Stone {number}", MAX_COUNT) for number in range(MAX_STACKS)])
    with pytest.raises(Refused, match="a stack holds at most 9,999"):
        moved(campaign, WORLD, PARTY, things=[Thing("Stone 1")])
    with pytest.raises(Refused, match="no room for Rope"):
        moved(campaign, WORLD, PARTY, things=[Thing("Rope")])


def test_stocking_a_container_stays_out_of_the_ledger(campaign):
    with commanding(campaign.pk) as locked:
        chest = holders.create(locked, "container", "An oak chest")
        move(locked, WORLD, chest, 7, [Thing("Ruby")])
    assert (chest.coins, labels(holders.get(campaign, chest.key).things)) == (7, ["Ruby"])
    assert not campaign.ledger.exists()
