"""What The Last War makes of buying and selling: tiers, hundredths of a Gold, haggling and wear."""

import re

import pytest

from play.models import Procedure
from rules.common.holdings.records import Shop
from tests.acts import last_act, take_back
from tests.characters.party import answer, fresh, put, roll
from tests.forms import OpenForm, words
from tests.holdings.last_war.careers import STARTERS, career, purse
from tests.holdings.shopping import Store, selling, waiting
from tests.things import add_thing, carried, thing


def merchants_of(home, town):
    return Store(home, id=next(shop.id for shop in home.all_records.all(Shop) if shop.at == town))


@pytest.fixture
def merchants(home, town):
    return merchants_of(home, town)


@pytest.fixture
def fence(home, town):
    return Store(home, "The cellar", at=town, black_market="on")


def test_a_purchase_is_titled_and_taking_it_back_strikes_its_line(gm, home, player, ada, merchants):
    merchants.buying(player, "Antidote").save(way="own")
    assert (last_act(gm).title, purse(ada), carried(ada)) == ("Ada buys an Antidote", 40, ["Antidote"])
    take_back(gm)
    assert fresh(ada).document == ada.document
    assert home.campaign.ledger.filter(coins=10, act__is_taken_back=True).exists()


def test_ho_10_what_is_above_the_stock_tier_or_the_purse_is_refused(home, player, ada, merchants):
    city = merchants_of(home, home.add("settlement", "Highgate", tier=5))
    rare = next(one for one in STARTERS.values() if one.kind == "weapon" and one.tier == 3 and one.price)
    assert "Not in stock" in words(merchants.buying(player, rare.name).send(way="own"))
    assert "holds 50 Gold" in words(city.buying(player, rare.name).send(way="own"))
    assert purse(ada) == 50


def test_draughts_that_were_bought_can_be_given_and_drunk(gm, home, player, ada, merchants):
    merchants.buying(player, "Healing draught").save(way="own", count=2)
    thing(player, ada, "Healing draught").save(give="party", count=1)
    assert (carried(ada), home.stash) == (["Healing draught"], {"Healing draught": 1})
    put(gm, ada, vitals__resolve=1)
    roll(player, ada, "use").save(what="supply-healing-draught")
    assert (carried(ada), fresh(ada).sheet.vitals.resolve) == ([], 5)


def test_lw_70_a_second_shield_mends_no_broken_one(gm, player, ada, merchants):
    shield = min((one for one in STARTERS.values() if one.kind == "shield"), key=lambda one: one.price)

    def wear():
        return [one.wear for one in gm.member.campaign.system.gear.everything(fresh(ada).sheet) if one.kind == "shield"]

    merchants.buying(player, shield.name).save(way="own")
    if carried(ada):
        thing(player, ada, shield.name).save(put_on="shield")
    put(gm, ada, vitals__strikes={shield.id: shield.tier})
    merchants.buying(player, shield.name).save(way="own")
    assert (wear(), fresh(ada).sheet.block_die) == ([{"strikes": shield.tier}, {}], 0)
    thing(player, ada, shield.name).save(put_on="shield")
    assert (wear(), fresh(ada).sheet.block_die) == ([{}, {"strikes": shield.tier}], shield.die)


def test_with_no_shop_there_is_nobody_to_sell_to(player, ada):
    assert "aren't buying" in words(selling(player, ada, "Knife").send(way="offer", shop=""))


def test_ho_20_a_black_market_pays_a_quarter_and_the_change_is_kept(gm, player, ada, fence):
    add_thing(gm, ada, "Knife")
    selling(player, ada, "Knife").save(way="offer", shop=fence.id, count=1)
    assert (purse(ada), career(ada).change) == (50, 50)
    assert "50.50 G" in words(player.get(ada.get_absolute_url()))
    selling(player, ada, "Knife").save(way="offer", shop=fence.id)
    assert (purse(ada), career(ada).change, fresh(ada).sheet.gear.weapon) == (51, 0, None)


def test_ho_21_haggling_tells_the_chance_of_each_price_first(player, ada, merchants):
    odds = "11% for 2 G, 35% for 1.50 G, 42% for 1 G, 12% for 0.50 G."
    assert odds in words(selling(player, ada, "Knife").response)


def test_ho_21_a_haggled_sale_stocks_the_shop_and_only_the_gm_takes_it_back(gm, player, ada, fence, d8s):
    d8s += [7, 7, 2, 2]
    selling(player, ada, "Knife").save(way="haggle", shop=fence.id)
    assert last_act(gm).title == "Ada haggles, and sells Knife to The cellar"
    assert (career(ada).change, fresh(ada).sheet.gear.weapon, fence.left) == (75, None, {"Knife": 1})
    assert "Only the GM" in words(take_back(player))
    take_back(gm)
    assert (fresh(ada).document, fence.left) == (ada.document, {})


def test_a_waiting_haggle_sees_the_belongings_as_they_now_are(gm, player, ada, merchants):
    add_thing(gm, ada, "Ruby", price=100)
    type(ada).objects.update(dice="typed")
    selling(player, ada, "Ruby").save(way="haggle", shop=merchants.id)
    thing(player, ada, "Ruby").save(give="party")
    assert (Procedure.objects.last().is_open, purse(ada)) == (False, 50)


def test_a_waiting_haggle_outlasts_its_shop(gm, home, player, ada, fence, d8s):
    type(ada).objects.update(dice="typed")
    selling(player, ada, "Knife").save(way="haggle", shop=fence.id)
    assert gm.command("delete-record", fence.id).status_code < 300
    answer(player)
    assert (career(ada).change, fresh(ada).sheet.gear.weapon) == (50, None)


def test_a_price_that_a_player_names_makes_no_noble_without_the_gm(gm, home, player, ada, merchants):
    add_thing(player, ada, "Iron ore", price=1_000_000)
    for way in ("offer", "haggle"):
        refusal = selling(player, ada, "Iron ore").send(way=way, shop=merchants.id, price=1_000_000)
        assert "Nothing is offered" in words(refusal)
    selling(player, ada, "Iron ore").save(way="named", price=1_000_000)
    assert (purse(ada), career(ada).station, carried(ada), len(waiting(home))) == (50, "peasant", ["Iron ore"], 1)


def test_ho_18_a_sale_raises_class_in_the_same_act(gm, ada, merchants):
    add_thing(gm, ada, "Iron ore")
    selling(gm, ada, "Iron ore").save(way="named", price=200)
    assert (career(ada).station, last_act(gm).title) == ("serf", "Ada sells Iron ore")
    take_back(gm)
    assert (career(ada).station, purse(ada)) == ("peasant", 50)


def test_a_flinty_keeper_gives_worse_odds(gm, player, ada, merchants):
    OpenForm(gm, gm.url("edit-record", merchants.id)).save(shrewdness=2)
    chance = re.search(r"(\d+)% for 1 G", words(selling(player, ada, "Knife").response))
    assert int(chance[1]) > 42 + 12
