"""Ways in which ordinary buttons could make coin, or lose a thing, where two features meet."""

import pytest

from files.character_files import export, import_character
from rules.common.entries import ReadyMade
from rules.registry import SYSTEMS
from tests.acts import last_act, offer, take_back, take_back_with_dependents
from tests.characters.party import fresh, put, section
from tests.forms import OpenForm, words
from tests.holdings.shopping import Store, purse_of, selling
from tests.play.tables import Table, foe
from tests.things import add_thing, carried, thing, thing_url


def ready_made(system):
    return next(entry.id for entry in system.starter_entries() if isinstance(entry, ReadyMade))


def test_a_new_character_brings_no_fortune_in_gear_unless_the_gm_allows_it(gm, player, brannoch):
    take_back(player)
    add_thing(player, brannoch, "Plate harness", count=50)
    assert "a new character brings at most 250" in words(player.visit("make-character", brannoch.pk, "review"))
    assert player.command("make-character", brannoch.pk, "review").status_code == 400
    gm.command("make-character", brannoch.pk, "review")
    assert not fresh(brannoch).stage


def test_a_players_copy_of_a_rich_character_waits_for_the_gm(gm, player, brannoch):
    add_thing(gm, brannoch, "Plate harness")
    file = export(fresh(brannoch))
    assert [import_character(one.member, file).stage for one in (player, gm)] == ["review", ""]


def test_a_bargain_with_a_note_on_it_isnt_sold_back_at_a_profit(home, player, brannoch):
    home.move("world", brannoch.piece, 10)
    shop = Store(home).stock(entry="plate")
    shop.editing("Plate harness").save(price=10)
    shop.buying(player, "Plate harness").save(way="own")
    OpenForm(player, f"{thing_url(player, brannoch, 'Plate harness')}edit/").save(note="Mine")
    selling(player, brannoch, "Plate harness").save(way="offer", shop=shop.id)
    assert purse_of(brannoch) == 5


def test_only_the_gm_refunds_armor_that_has_been_through_a_fight(home, gm, player, brannoch):
    home.move("world", brannoch.piece, 600)
    Store(home).stock(entry="plate").buying(player, "Plate harness").save(way="own")
    purchase = last_act(player)
    thing(player, brannoch, "Plate harness").save(put_on="armour")
    assert "only the GM" not in offer(player, purchase)
    Table(gm, {}, foe("bandit", (9, 2))).rule("end")
    assert "has been through a fight" in offer(player, purchase)
    take_back_with_dependents(gm, purchase)
    assert purse_of(brannoch) == 600


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_drop_down_stows_what_it_replaces_and_draws_it_again(party_of, system):
    gm, (_, hero) = party_of(system.id, ready_made(system))
    slot, held = system.gear.in_use(hero.sheet)[0]
    path, ids = f"sheet.{slot.path}", [entry.id for entry in slot.entries(hero.sheet)]
    section(gm, hero, "gear").save({path: [] if slot.room > 1 else ""}, allow="on")
    assert held.name in carried(hero)
    section(gm, hero, "gear").save({path: ids}, allow="on")
    assert sorted(system.gear.everything(fresh(hero).sheet), key=str) == sorted(
        system.gear.everything(hero.sheet), key=str
    )


def test_a_drop_down_mends_no_armor(party_of):
    system = SYSTEMS["position"]
    gm, (_, hero) = party_of(system.id, ready_made(system))
    put(gm, hero, vitals__armor="broken")
    for armor in ("", hero.sheet.gear.armor.id):
        section(gm, hero, "gear").save({"sheet.gear.armor": armor}, allow="on")
    assert fresh(hero).sheet.vitals.armor == "broken"
