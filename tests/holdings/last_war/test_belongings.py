"""A thing's count and worth are what the sheet says, and never what a player types."""

from tests.characters.party import fresh, take
from tests.holdings.shopping import Store, selling, waiting
from tests.things import add_thing, carried, thing


def test_one_of_two_draughts_is_given_away(gm, player, ada):
    borin = take(player, "borin")

    def draughts(character):
        return sum(one.count for one in fresh(character).sheet.things.values() if one.name == "Healing draught")

    add_thing(gm, ada, "Healing draught", count=2)
    had = draughts(borin)
    assert "Healing draught ×2" in carried(ada)
    thing(player, ada, "Healing draught").save(give=borin.piece, count=1)
    assert (draughts(ada), draughts(borin)) == (1, had + 1)


def test_iron_ore_at_a_typed_value_makes_no_noble(home, player, ada):
    shop = Store(home)
    add_thing(player, ada, "Iron ore", price=1_000_000)
    selling(player, ada, "Iron ore").save(way="named", shop=shop.id, price=1_000_000)
    assert len(waiting(home)) == 1
    assert (fresh(ada).profile.purse, fresh(ada).sheet.career) == (ada.profile.purse, ada.sheet.career)
