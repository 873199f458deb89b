"""Wages, harvests, crafting and Fortune, joined to the holdings."""

import pytest

from characters import editing, roster
from play.models import Procedure
from tests.acts import last_act, offer, take_back, take_back_with_dependents
from tests.characters.party import answer, fresh, order, outlook, put, roll, section
from tests.forms import words
from tests.holdings.last_war.careers import career, purse, switch_on
from tests.things import add_thing, carried, thing


def test_lw_14_starting_gold_comes_through_the_ledger(home, ada):
    assert (purse(ada), home.campaign.ledger.get().coins, home.campaign.currency) == (50, 50, "Gold")


def test_taking_back_the_drawing_of_a_sword_leaves_one_sword(gm, player, ada):
    add_thing(gm, ada, "Longsword")
    thing(player, ada, "Longsword").save(put_on="sidearm")
    take_back(gm)
    assert (fresh(ada).sheet.gear.sidearm, carried(ada)) == (None, ["Longsword"])


def test_taking_back_the_finding_of_a_drawn_sword_leaves_none(gm, player, ada):
    add_thing(gm, ada, "Longsword")
    found = last_act(gm)
    thing(player, ada, "Longsword").save(put_on="sidearm")
    take_back_with_dependents(gm, found)
    assert fresh(ada).document == ada.document


def test_a_payment_made_before_a_roll_waits_is_made_once(gm, player, ada, town, d8s):
    bo = roster.new_character(gm.member, None, "Bo", "helm", {})
    order(gm, "set_project").save(who=[ada.piece], name="A stool", days=2)
    order(gm, "workdays").save(days=2)
    answer(player)
    answer(player)
    assert (purse(ada), carried(ada), purse(bo)) == (50, ["A stool"], 150)


def test_a_take_back_is_refused_once_the_money_is_spent(gm, home, player, ada, town):
    roll(player, ada, "workday").save()
    home.move(ada.piece, "party", 90)
    assert "A later change depends on it" in words(take_back(gm, Procedure.objects.last().act))
    assert (purse(ada), career(ada).worked) == (10, 1)


def test_ho_16_a_quest_pays_by_rank_and_raises_impact_and_class(gm, home, ada):
    quest = home.add("quest", "The ford", rank=3, reward=5)
    assert "250 Gold and the reward each" in home.pages(gm)
    home.act(quest, "completed")
    assert (purse(ada), career(ada).impact, career(ada).station) == (305, 1, "serf")


def test_ho_18_the_gm_undoes_a_rise_on_borrowed_gold(gm, home, ada):
    home.move("world", ada.piece, 800)
    assert career(ada).station == "freeman"
    home.move(ada.piece, "world", 800)
    assert career(ada).station == "freeman"
    take_back_with_dependents(gm, Procedure.objects.last().act)
    assert (career(ada).station, purse(ada)) == ("peasant", 50)


def test_ho_18_bought_marks_are_paid_for(gm, home, player, ada):
    assert "measured" in words(roll(player, ada, "buy_mark").send())
    switch_on(gm, "bought_marks")
    home.move("world", ada.piece, 800)
    for _ in range(4):
        assert career(ada).station == "peasant"
        roll(player, ada, "buy_mark").save()
    assert (purse(ada), career(ada).station, career(ada).marks) == (650, "serf", 0)


def test_ho_19_a_day_pays_once_and_workdays_move_the_calendar(gm, home, player, ada, town):
    roll(player, ada, "workday").save()
    assert "already put in" in words(roll(player, ada, "workday").send())
    order(gm, "workdays").save(days=4)
    assert (home.campaign.day, purse(ada), career(ada).station) == (5, 300, "serf")
    assert home.undo().status_code == 204
    assert (home.campaign.day, purse(ada), career(ada).station) == (1, 100, "peasant")


def test_an_undone_days_wage_goes_with_the_day(gm, home, player, ada, town):
    home.advance(1)
    day = last_act(gm)
    roll(player, ada, "workday").save()
    assert "Ada works day 2 in Aldermere" in offer(gm, day)
    assert take_back(gm, day).status_code == 422
    take_back_with_dependents(gm, day)
    assert (home.campaign.day, purse(ada)) == (1, 50)
    home.advance(1)
    roll(player, ada, "workday").save()
    assert purse(ada) == 100


def test_ho_18_goods_raise_class_in_the_act_that_brings_them(gm, ada):
    add_thing(gm, ada, "Ruby", price=150)
    assert (career(ada).station, last_act(gm).title) == ("serf", "Ada gains Ruby")
    take_back(gm)
    assert fresh(ada).document == ada.document


def test_ho_18_a_slip_in_typing_a_purse_raises_no_class(gm, player, ada):
    section(player, ada, "belongings").save({"profile.purse": 8000})
    assert career(ada).station == "peasant"
    roll(player, ada, "prosper").save()
    assert (career(ada).station, last_act(gm).title) == ("noble", "Ada rises to the Noble Class")


@pytest.mark.parametrize(("terms", "price"), [({"tier": 2}, 10), ({"tier": 2, "price": 3}, 3)])
def test_lw_66_a_harvest_has_a_price(gm, player, ada, d8s, terms, price):
    assert f"worth {price} G each" in outlook(order(gm, "search"), **terms)
    order(gm, "search").save(**terms)
    answer(player)
    answer(player)
    (herbs,) = fresh(ada).sheet.things.values()
    assert (herbs.name, herbs.unit_price) == ("Herbs (Uncommon)", price)


def test_lw_66_a_deposit_can_name_its_price(gm, home, player, ada, d8s):
    home.add("deposit", "The seam", resource="Silver", price=25)
    assert "Made from" not in words(order(gm, "set_project").response)
    roll(player, ada, "harvest").save()
    assert [(one.count, one.unit_price) for one in fresh(ada).sheet.things.values()] == [(7, 25)]
    assert career(ada).station == "serf"


@pytest.mark.parametrize(("cost", "left", "gold"), [(9, ["Iron (Common) ×2"], 50), (20, [], 44)])
def test_lw_71_a_harvest_pays_towards_a_project(gm, home, player, ada, d8s, cost, left, gold):
    home.add("deposit", "The seam", resource="Iron")
    roll(player, ada, "harvest").save()
    before, form = fresh(ada), order(gm, "set_project")
    assert "Iron (Common) · 2 G each · Ada has 7" in words(form.response)
    form.save(name="A grate", cost=cost, days=1, materials=list(before.sheet.things))
    begun = last_act(gm)
    assert (carried(ada), purse(ada), begun.title) == (left, gold, "Ada begins to make A grate")
    roll(player, ada, "craft").save()
    (grate,) = [one for one in fresh(ada).sheet.things.values() if one.name == "A grate"]
    assert (grate.unit_price, last_act(gm).title) == (cost, "Ada finishes A grate")
    take_back_with_dependents(gm, begun)
    assert fresh(ada).document == before.document


def test_lw_71_a_project_takes_only_the_crafters_own_priced_materials(gm, player, ada):
    bo = roster.new_character(gm.member, None, "Bo", "helm", {})
    add_thing(player, ada, "Iron (Mythic)")
    add_thing(gm, bo, "Oak", price=5)
    form, oak = order(gm, "set_project"), list(fresh(bo).sheet.things)
    assert "Iron (Mythic)" not in words(form.response)
    assert "Ada doesn't carry" in words(form.send(who=[ada.piece], name="A stool", cost=5, materials=oak))
    assert "Give the project a cost" in words(form.send(who=[bo.piece], name="A stool", materials=oak))


def test_lw_71_a_repair_mends_what_is_in_hand(gm, player, ada, d8s):
    put(gm, ada, vitals__strikes={"knife": 1})
    roll(player, ada, "repair").save()
    assert (fresh(ada).sheet.vitals.strikes, last_act(gm).title) == ({}, "Ada works to repair Knife")


def test_ho_22_a_deposit_runs_out_and_a_take_back_refills_it(gm, home, player, ada, d8s):
    home.add("deposit", "The seam", resource="Iron", supply=9)
    for _ in range(2):
        roll(player, ada, "harvest").save()
    assert carried(ada) == ["Iron (Common) ×9"]
    assert [act.title for act in home.campaign.acts.order_by("-pk")[:2]] == [
        "Ada gathers Iron (Common) ×2",
        "Ada gathers Iron (Common) ×7",
    ]
    assert "Used up" in home.pages(player)
    take_back(gm)
    assert "2 of 9 left" in home.pages(player)


def test_a_harvest_is_taken_back_after_its_deposit_is_struck_out(gm, home, player, ada, d8s):
    home.add("deposit", "The seam", resource="Iron", supply=9)
    roll(player, ada, "harvest").save()
    home.campaign.records.filter(kind="deposit").delete()
    assert take_back(gm).status_code == 204
    assert carried(ada) == []


def test_ho_22_a_carcass_allows_one_attempt_and_a_day_one_search(gm, home, player, ada, d8s):
    home.add("deposit", "The boar", carcass="on")
    d8s += [1, 1]
    roll(player, ada, "harvest").save()
    assert "There is no deposit or carcass" in words(roll(player, ada, "harvest").response)
    order(gm, "search").save()
    answer(player)
    assert "already searched" in words(order(gm, "search").send(who=[ada.piece]))
    home.advance(1)
    order(gm, "search").save()


def test_lw_71_a_project_takes_gold_and_successful_workdays(gm, home, player, ada, town, d8s):
    order(gm, "set_project").save(item="spear", cost=4, days=2)
    d8s.append(3)
    for done in (0, 1):
        roll(player, ada, "craft").save()
        assert career(ada).craft.done == done
        assert "already put in" in words(roll(player, ada, "workday").send())
        home.advance(1)
    order(gm, "workdays").save()
    answer(player)
    assert (career(ada).craft, fresh(ada).sheet.gear.sidearm.id, purse(ada)) == (None, "spear", 46)


def test_lw_56_days_at_home_are_full_rests(home, ada):
    editing.write(ada, {"sheet.vitals.resolve": 1, "sheet.vitals.hope": False, "sheet.vitals.corruption": 3})
    home.advance(2)
    vitals = fresh(ada).sheet.vitals
    assert (vitals.resolve, vitals.hope, vitals.corruption) == (None, True, 1)


def test_ho_23_a_commission_warns_or_needs_a_noble(gm, home, ada, town):
    commission = home.add("commission", "Wardens", grants=town)
    assert "entrusted to Nobles" in home.pages(gm)
    switch_on(gm, "noble_commissions")
    assert "entrusted to Nobles" in words(gm.command("act", commission, "accepted"))
    home.move("world", ada.piece, 7800)
    home.act(commission, "accepted")


def test_ho_23_techniques_hint_at_reach(gm, home, ada):
    editing.write(ada, {"sheet.learning.techniques": [{"id": f"t{n}", "name": "Knack"} for n in range(4)]})
    assert "ready for a Settlement" in words(gm.visit("holdings"))


@pytest.mark.parametrize(("switch", "marks"), [("mild_weakness", 0), ("bought_marks", 1)])
def test_lw_28_a_components_weakness_follows_the_switch(gm, home, switch, marks):
    switch_on(gm, switch)
    door = home.add("component", "The door")
    home.act(door, "damage", damage=5, interaction="weak", cause="Fire")
    assert home.all_records[door].marks == marks
