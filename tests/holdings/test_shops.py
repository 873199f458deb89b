from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from rules.common.entries import ReadyMade
from rules.registry import SYSTEMS
from tests.acts import last_act, offer, take_back, take_back_with_dependents
from tests.characters.party import fresh
from tests.forms import words
from tests.holdings.shopping import Store, purse_of, selling
from tests.holdings.stewards import Steward
from tests.things import add_thing, carried, thing


@pytest.fixture
def smithy(home, brannoch):
    home.move("world", brannoch.piece, 100)
    return Store(home).stock("Lamp", price=10, count=2)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_gear_is_bought_put_on_sold_and_all_taken_back(party_of, system):
    ready = next(entry.id for entry in system.starter_entries() if isinstance(entry, ReadyMade))
    gm, (player, hero) = party_of(system.id, ready)
    shop = Store(home := Steward(gm))
    for kind in {slot.kind.kind for slot in system.gear.slots.values()}:
        shop.stock(kind=kind, count=1)
    owned = {one.entry_id for one in system.gear.everything(hero.sheet)}
    new = [one for one in shop.wares.values() if one.thing.entry_id not in owned and one.price > 1]
    ware = next(one for one in new if system.gear.ways_to_use(hero.sheet, one.thing))
    name, slot = ware.thing.name, system.gear.ways_to_use(hero.sheet, ware.thing)[0]
    home.move("world", hero.piece, ware.price)
    before, purse = fresh(hero).document, purse_of(hero)

    assert name in words(player.visit("shop", shop.id))
    shop.buying(player, name).save(way="own")
    bought = hero.campaign.acts.filter(title__startswith=f"{hero.name} buys ").get()
    assert (purse_of(hero), shop.left[name]) == (purse - ware.price, 0)
    thing(gm, hero, name).save(put_on=slot.id)
    assert name in [one.thing.name for one in system.gear.in_use(fresh(hero).sheet)]

    selling(player, hero, name).save(way="offer", shop=shop.id)
    assert (purse_of(hero), shop.left[name]) == (purse - ware.price + ware.price // 2, 1)
    take_back_with_dependents(gm, bought)
    assert (purse_of(hero), shop.left[name]) == (purse, 1)
    assert fresh(hero).sheet == system.sheet(before["sheet"])


def test_a_purchase_is_one_act_that_its_player_can_take_back(smithy, player, brannoch):
    smithy.stock("Antimony", price=3)
    purse, acts = purse_of(brannoch), brannoch.campaign.acts.count()
    smithy.buying(player, "Antimony").save(way="own")
    first = last_act(player)
    smithy.buying(player, "Lamp").save(way="own", count=2)
    titles = [act.title for act in brannoch.campaign.acts.all()[acts:]]
    assert titles == ["Brannoch buys an Antimony", "Brannoch buys Lamp ×2"]
    assert (smithy.left, "Sold out" in words(player.visit("shop", smithy.id))) == ({"Lamp": 0, "Antimony": None}, True)
    assert take_back(player, first).status_code == 204
    assert (purse_of(brannoch), {"Antimony", "Lamp ×2"} & set(carried(brannoch))) == (purse - 20, {"Lamp ×2"})


def test_what_cant_be_bought_is_refused_by_name(smithy, player, brannoch, maren):
    smithy.stock("Crown", price=5000)
    before, lamp = fresh(brannoch).document, smithy.buying(player, "Lamp")
    assert "only 2 of Lamp left" in lamp.send(way="own", count=3).text
    assert " short." in smithy.buying(player, "Crown").send(way="own").text
    assert smithy.buying(player, "Lamp").send(way="own", buyer=maren.piece).status_code == 422
    assert "Name your price" in words(smithy.buying(player, "Lamp").send(way="named"))
    smithy.stock(entry="buckler")
    buckler = smithy.buying(player, "Buckler")
    smithy.editing("Buckler").save(price=77)
    assert "changed, to 77" in buckler.send(way="own").text
    smithy.home.act(smithy.id, "close")
    assert "closed" in lamp.send(way="own").text
    assert fresh(brannoch).document == before


def test_two_who_reach_for_the_last_sword_get_one(transactional_db, home, player, friend, brannoch, maren):
    shop, together = Store(home).stock("Old sword", price=0, count=1), Barrier(2)

    def buy(dialog):
        try:
            together.wait(10)
            return dialog.send(way="own")
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        answers = list(threads.map(buy, [shop.buying(one, "Old sword") for one in (player, friend)]))
    assert sorted((one.status_code, one.text) for one in answers) == [
        (204, ""),
        (409, "The smithy has sold out of Old sword."),
    ]
    assert (carried(brannoch) + carried(maren)).count("Old sword") == 1


def test_a_shop_in_a_settlement_waits_for_lagging_stock(home, gm):
    home.fund(100)
    town = home.add("settlement", "Town", tier=1)
    shop = Store(home, at=town).stock("Hauberk", price=40)
    shop.editing("Hauberk").save(tier=3)
    home.advance(1)
    home.edit(town, tier=3, cause="The road is open")
    home.advance(6)
    assert "Town has nothing above tier 1" in shop.buying(gm, "Hauberk").send(way="party", buyer="party").text
    home.advance(1)
    shop.buying(gm, "Hauberk").save(way="party")
    home.edit(town, withheld="on")
    assert "Not in stock" in words(gm.visit("shop", shop.id))
    assert (home.purse, home.stash) == (60, {"Hauberk": 1})


def test_a_closed_shop_and_the_gms_notes_are_secret(home, gm, player):
    shop = Store(home, "The cellar", is_closed="on", gm_note="Hush").stock("Nightshade", price=9)
    shop.editing("Nightshade").save(gm_note="Hush, it is parsley")

    def seen():
        pages = [player.visit(name) for name in ("campaign", "shops", "acts")] + [player.visit("shop", shop.id)]
        return home.pages(player) + "".join(page.text for page in pages)

    assert [word for word in ("cellar", "Nightshade", "Hush") if word in seen()] == []
    assert player.visit("buy", shop.id, shop.wares["Nightshade"].key).status_code == 409
    home.act(shop.id, "open")
    assert [word for word in ("cellar", "Nightshade", "Hush") if word in seen()] == ["cellar", "Nightshade"]
    assert "parsley" in gm.visit("shop", shop.id).text


def test_editing_a_ware_keeps_what_was_bought_meanwhile(smithy, player):
    form = smithy.editing("Lamp")
    smithy.buying(player, "Lamp").save(way="own")
    form.save(price=12)
    assert [(ware.price, ware.thing.unit_price, ware.left) for ware in smithy.wares.values()] == [(12, 12, 1)]
    smithy.editing("Lamp").save(count="")
    assert smithy.left == {"Lamp": None}
    smithy.editing("Lamp").save(remove=1)
    assert smithy.left == {}
    take_back(smithy.gm)
    assert smithy.left == {"Lamp": None}


def test_a_shop_of_everything_follows_the_catalogue_and_gives_nothing_away(home, player, brannoch):
    shop, entries = Store(home, sells_everything="on"), home.campaign.catalogue.filter(slug="buckler")
    assert shop.left["Buckler"] is None
    shop.editing("Buckler").save(count=0)
    assert shop.left["Buckler"] == 0
    shop.editing("Buckler").save(count="")
    entries.update(document=entries.get().document | {"name": "Targe", "price": 0})
    assert "no price yet" in shop.buying(player, "Targe").send(way="own", buyer=brannoch.piece).text
    entries.delete()
    assert not {"Buckler", "Targe"} & shop.left.keys()


def test_a_struck_out_shop_comes_back_with_its_stock(smithy, gm, player):
    founding = gm.member.campaign.acts.filter(changes__record=smithy.id).first()
    smithy.buying(player, "Lamp").save(way="own")
    assert "Brannoch buys a Lamp" in offer(gm, founding)
    gm.command("delete-record", smithy.id)
    assert not gm.member.campaign.holders.filter(key=smithy.id)
    take_back(gm)
    assert smithy.left == {"Lamp": 1}


def test_with_no_shop_open_a_thing_sells_at_the_systems_price(home, gm, player, brannoch):
    add_thing(gm, brannoch, "Silver cup", price=9, count=3)
    purse = purse_of(brannoch)
    assert "Sell" in words(thing(player, brannoch, "Silver cup").response)
    assert selling(player, brannoch, "Silver cup").send(way="offer", count=4).status_code == 422
    selling(player, brannoch, "Silver cup").save(way="offer", count=2)
    assert (purse_of(brannoch), last_act(player).title) == (purse + 9, "Brannoch sells Silver cup ×2")
    Store(home, pays=0)
    assert selling(player, brannoch, "Silver cup").send(way="offer").status_code == 409


def test_a_shop_sells_on_what_it_buys_and_never_pays_more_than_it_asks(home, gm, player, brannoch):
    shop = Store(home, pays=100).stock("Buckler", price=1)
    home.move("world", brannoch.piece, 1)
    add_thing(gm, brannoch, "Silver cup", price=9)
    purse = purse_of(brannoch)
    shop.buying(player, "Buckler").save(way="own")
    for name in ("Buckler", "Silver cup"):
        selling(player, brannoch, name).save(way="offer", shop=shop.id)
    assert (purse_of(brannoch), shop.left) == (purse + 9, {"Buckler": None, "Silver cup": 1})


def test_a_player_trades_only_between_fights(battle):
    shop = Store(Steward(battle.gm)).stock("Lamp", price=0)
    assert shop.buying(battle.player, "Lamp").send(way="own").status_code == 400
    shop.buying(battle.gm, "Lamp").save(way="own", buyer=battle.hero.piece)
    assert "Lamp" in carried(battle.hero)
    assert battle.player.visit("sell-thing", battle.hero.pk, shop.wares["Lamp"].key).status_code == 400
