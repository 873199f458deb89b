"""A Steel Age journey, through the pages."""

from campaigns.models import Campaign
from rules.common.documents import plain
from rules.common.things import Thing, stacked
from tests.acts import last_act, take_back
from tests.characters.party import answer, fresh, order, outlook, put, roll
from tests.forms import words


def test_a_journey_is_one_form_one_tap_each_and_one_act(gm, player, friend, brannoch, maren, dice):
    put(gm, brannoch, things=plain(stacked([Thing("Rations", 6)])))

    def state():
        return Campaign.objects.get().clock, fresh(brannoch).sheet, fresh(maren).sheet

    before, form = state(), order(gm, "journey")
    route = {"to": "<b>{Harrow}", "miles": 36, "ground": "hills", "weather": "cold", "danger": "low"}
    assert "Trouble in the night" in outlook(form, **route)
    assert "over 14 days" in outlook(form, miles=999)
    dice += [6] * 8
    form.save(**route)
    seen = words(player.visit("campaign"))
    assert "enduring the weather, CM 8" in seen
    assert "Trouble" not in seen
    answer(player)
    answer(friend)
    assert Campaign.objects.get().day == 3
    assert "They arrive at <b>{Harrow}" in words(player.visit("campaign"))
    assert "Trouble" not in words(player.visit("campaign"))
    assert [thing.count for thing in fresh(brannoch).sheet.things.values()] == [2]
    assert take_back(gm).status_code == 204
    assert state() == before


def test_the_hungry_eat_from_their_sheet(gm, player, brannoch):
    put(gm, brannoch, things=plain(stacked([Thing("Rations")])), upkeep__starving=True)
    roll(player, brannoch, "eat").save()
    assert (fresh(brannoch).sheet.things, fresh(brannoch).sheet.upkeep.hunger) == ({}, "Underfed")


def test_a_journey_that_is_waiting_passes_no_time_in_a_fight(battle):
    gm, campaign = battle.gm, battle.fight.campaign
    gm.command("ruling", battle.fight.pk, "end")
    order(gm, "journey").save(whom=[battle.hero.piece], miles=48, weather="wet", food="provided")
    assert take_back(gm, last_act(gm, title__endswith=" ends")).status_code == 204
    assert "Finish that fight before" in words(answer(battle.player))
    assert Campaign.objects.get().clock == campaign.clock


def test_a_perk_is_used_from_the_sheet_until_it_is_spent(gm, friend, brannoch, maren):
    (stitching,) = [one for one in maren.campaign.system.starter_entries() if one.id == "set-and-stitch"]
    put(gm, maren, perks=[plain(stitching)], ranks__healing="expert", skill_points=20)
    put(gm, brannoch, vitals__health=4)
    assert "Use Set and Stitch" in friend.visit("character", maren.pk).text
    roll(friend, maren, "use_perk").save(on=brannoch.piece)
    assert (fresh(brannoch).sheet.health, fresh(brannoch).sheet.vitals.fatigue) == (7, 1)
    assert "is used up" in words(roll(friend, maren, "use_perk").send(on=brannoch.piece))
