"""The starting kit, between joining the party and the first departure (LW-14)."""

import pytest

from characters import roster
from rules.common.documents import plain
from rules.common.things import Thing
from tests.acts import last_act, take_back
from tests.characters.party import fresh, order, put, roll
from tests.forms import words
from tests.holdings.last_war.careers import STARTERS, purse
from tests.things import add_thing, carried, thing


def key(id):
    return Thing.of(STARTERS[id]).key


def newcomer(player, weapon, **sheet):
    sheet["gear"] = {"weapon": plain(STARTERS[weapon])}
    return roster.new_character(player.member, player.member, "Wren", "helm", sheet)


@pytest.fixture
def wren(player):
    """A longsword has taken 30 of her 50 Gold."""
    return newcomer(player, "longsword")


def test_a_change_is_refunded_or_charged_and_can_be_taken_back(gm, player, wren):
    roll(player, wren, "change_kit").save(returned=key("longsword"), taken="spear")
    assert (purse(wren), fresh(wren).sheet.gear.weapon.id, carried(wren)) == (42, "spear", [])
    assert last_act(gm).title == "Wren hands back Longsword and takes Spear before setting out"
    roll(player, wren, "change_kit").save(taken="antidote")
    assert (purse(wren), carried(wren)) == (32, ["Antidote"])
    for _ in range(2):
        take_back(player)
    assert fresh(wren).document == wren.document


def test_what_the_purse_cannot_meet_is_refused(player, wren):
    assert "costs 30 G, and Wren has 20 G" in words(roll(player, wren, "change_kit").send(taken="longsword"))
    assert fresh(wren).document == wren.document


def test_a_player_has_no_free_way_to_change_it(player, wren):
    player.post(player.url("edit-section", wren.pk, "gear"), {"sheet.gear.weapon": "spear"})
    assert fresh(wren).document == wren.document


def test_only_what_was_paid_for_and_is_whole_is_refunded(gm, player, wren):
    add_thing(gm, wren, "Brigandine")
    assert "starting Gold" not in " ".join(text for _, text in wren.campaign.system.problems(fresh(wren).sheet))
    put(gm, wren, vitals__strikes={"longsword": 1})
    for held in wren.campaign.system.gear.everything(fresh(wren).sheet):
        assert roll(player, wren, "change_kit").send(returned=held.key).status_code == 422
    assert purse(wren) == 20


def test_a_gift_is_free_once(player):
    wren = newcomer(player, "longbow", career={"renown": 2})
    thing(player, wren, "Longbow", in_use=True).save(give="party")
    roll(player, wren, "change_kit").save(taken="longbow")
    assert (wren.profile.purse, purse(wren)) == (200, 200 - STARTERS["longbow"].price)
    roll(player, wren, "change_kit").save(returned=key("longbow"))
    assert purse(wren) == 200


def test_it_ends_at_departure(gm, player, wren):
    order(gm, "depart").save()
    assert "Change kit" not in words(player.get(wren.get_absolute_url()))
    assert "has set out" in words(roll(player, wren, "change_kit").send())
