from django.urls import reverse

from tests.characters.party import answer, fresh, order, roll
from tests.forms import words
from tests.holdings.last_war.careers import STARTERS


def test_a_mount_is_given_handled_and_left_behind(gm, player, ada, d8s):
    order(gm, "befriend").save(who=[ada.piece], creature="riding-horse")
    page = words(player.get(reverse("character", args=[ada.campaign_id, ada.pk])))
    assert "Mount: no slot" in page
    assert "0 of 16" in page
    order(gm, "hinder").save(whom=[ada.piece], skill="maneuver", hindrance=0, edge="disadvantage")
    d8s += [8, 1]
    roll(player, ada, "handling_test").save()
    roll(player, ada, "bring_companion").save(companion="k1", stays="on")
    (horse,) = fresh(ada).sheet.companions.values()
    assert (horse.comes, horse.sheet["vitals"]["fatigue"]) == (False, 1)


def test_a_search_finds_a_resource_of_the_catalogue(gm, player, ada, d8s):
    found = next(entry for entry in STARTERS.values() if entry.kind == "resource")
    order(gm, "search").save(known=found.id, edge="advantage")
    answer(player)
    answer(player)
    assert [thing.entry_id for thing in fresh(ada).sheet.things.values()] == [found.id]
