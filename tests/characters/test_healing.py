"""Help given from a sheet reaches whoever needs it, or isn't spent."""

import pytest

from characters import editing
from rules.registry import SYSTEMS
from tests.characters.party import answer, fresh, harm, outlook, put, roll, take
from tests.forms import words
from tests.rules.playing import things_of

pytestmark = pytest.mark.usefixtures("dice")


def test_stabilizing_is_harder_with_no_supplies(gm, player, friend, brannoch, maren):
    wick = take(player, "wick")
    put(gm, wick, vitals__health=0, vitals__life="bleeding")
    assert "must beat 12" in outlook(roll(player, brannoch, "stop_bleeding"))
    assert "must beat 8" in outlook(roll(friend, maren, "stop_bleeding"))
    assert "must beat 10" in outlook(roll(friend, maren, "stop_bleeding"), mark=10)
    assert "at CM 12" in words(roll(player, brannoch, "stop_bleeding").save())


def test_a_healing_working_goes_to_the_worst_hurt(gm, player, brannoch, maren, dice):
    odile = take(player, "odile")
    harm(gm, brannoch, damage=5)
    harm(gm, maren, damage=1)
    form = roll(player, odile, "set_working")
    assert outlook(form, working="green-mending").endswith("On Brannoch.")
    dice += [6, 6]
    form.save(working="green-mending")
    answer(gm)
    answer(player)
    assert fresh(brannoch).sheet.health == 10


def test_a_working_that_would_heal_nobody_costs_no_strain(gm, player, brannoch, maren):
    odile = take(player, "odile")
    put(gm, maren, vitals__health=0)
    form = roll(player, odile, "set_working")
    for target, why in (("", "anyone in the party"), (brannoch.piece, "wouldn't help"), (maren.piece, "at 0 Health")):
        assert why in words(form.send(working="green-mending", target=target))
    assert fresh(odile).sheet.vitals.lingering_strain == 0
    form.save(target="stranger")
    answer(gm)
    answer(player)
    assert fresh(odile).sheet.vitals.lingering_strain == 2


def test_bandages_go_on_whoever_bleeds_or_are_kept(party_of):
    gm, (player, aldith), (_, sefa) = party_of("last-war", "aldith", "sefa")
    form = roll(player, aldith, "use")
    assert "anyone that it can reach" in words(form.send(what="supply-bandages"))
    put(gm, sefa, vitals__conditions=[{"name": "bleeding", "damage": 1}])
    assert "wouldn't help Aldith" in words(form.send(on=aldith.piece))
    assert outlook(form, on="").endswith("On Sefa.")
    form.save(on="")
    assert (fresh(sefa).sheet.vitals.conditions, fresh(aldith).sheet.things) == ((), {})


def test_a_draught_is_its_owners_first(party_of):
    gm, (player, sefa), (_, aldith) = party_of("last-war", "sefa", "aldith")
    put(gm, aldith, vitals__resolve=1)
    put(gm, sefa, vitals__resolve=sefa.sheet.max_resolve - 1)
    assert outlook(roll(player, sefa, "use"), what="supply-healing-draught").endswith("On Sefa.")


def test_a_healing_spell_starts_on_the_wounded_and_is_not_wasted(party_of):
    gm, (_, hild), (player, eadith), (_, wynn) = party_of("mastery", "hild", "eadith", "wynn")
    put(gm, wynn, vitals__health=1)
    form = roll(player, eadith, "cast_healing")
    assert "Knit wouldn't help Hild Stannard" in words(form.send(patient=hild.piece))
    roll(player, eadith, "cast_healing").save()
    assert (fresh(wynn).sheet.vitals.health > 1, fresh(eadith).sheet.vitals.spent) == (True, 3)


def test_a_draught_is_not_drunk_at_full_wounds(party_of):
    _, (player, gerrit) = party_of("percentile", "gerrit")
    draught = things_of(SYSTEMS["percentile"], "healing-draught")
    editing.write(gerrit, {"sheet.things": draught})
    assert "would be wasted" in words(roll(player, gerrit, "use_thing").send())
    assert fresh(gerrit).document["sheet"]["things"] == draught
