"""What a Steel Age seller's path adds to an offer (SA-110, SA-111)."""

import pytest

from tests.characters.party import put
from tests.holdings.shopping import Store, purse_of, selling
from tests.things import add_thing


@pytest.mark.parametrize(("pays", "paid"), [(50, 55), (95, 100)])
def test_fine_craft_raises_an_offer_but_never_past_the_price(home, gm, player, brannoch, pays, paid):
    put(gm, brannoch, ranks__craft="skilled", paths__craft="Fine Craft", skill_points=20)
    add_thing(gm, brannoch, "Silver cup", price=100)
    shop, purse = Store(home, pays=pays), purse_of(brannoch)
    selling(player, brannoch, "Silver cup").save(way="offer", shop=shop.id)
    assert purse_of(brannoch) == purse + paid
