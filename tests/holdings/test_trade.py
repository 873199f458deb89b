"""Characters' own money and work, joined to the holdings. The Last War is the system that has them."""

from types import SimpleNamespace

import pytest

from campaigns.creation import create_campaign
from characters import editing, roster
from play.models import Procedure
from rules.common.documents import plain
from rules.registry import SYSTEMS
from tests.acts import take_back, take_back_with_dependents
from tests.campaigns.visitors import Visitor
from tests.characters.party import answer, fresh, order, roll
from tests.forms import OpenForm, words

STARTERS = SYSTEMS["last-war"].starters


@pytest.fixture
def gm(owner):
    return Visitor(create_campaign("The Salt Road", "last-war", owner))


@pytest.fixture
def ada(player):
    """50 Gold, a knife worth 2, and a d8 in everything."""
    sheet = {"gear": {"weapon": plain(STARTERS["knife"])}, "start": {"departed": True}}
    return roster.new_character(player.member, player.member, "Ada", "helm", sheet)


@pytest.fixture
def town(home):
    return home.add("settlement", "Aldermere", tier=1)


@pytest.fixture
def d8s(monkeypatch):
    """Faces that the server's d8s will show next. After them come fives, which a d12 shows as 7."""
    faces = []
    monkeypatch.setattr(
        "play.procedures.resolver.DICE", SimpleNamespace(random=lambda: ((faces.pop(0) if faces else 5) - 0.5) / 8)
    )
    return faces


def purse(character):
    return fresh(character).profile.purse


def career(character):
    return fresh(character).sheet.career


def switch_on(gm, switch):
    OpenForm(gm, gm.url("settings")).save(switches=[switch])


def test_lw_14_starting_gold_comes_through_the_ledger(home, ada):
    assert (purse(ada), home.campaign.ledger.get().coins, home.campaign.currency) == (50, 50, "Gold")


def test_a_purchase_lands_on_the_sheet_and_taking_it_back_strikes_its_line(gm, home, player, ada, town):
    for item in ("club", "spear"):
        roll(player, ada, "buy").save(item=item)
    gear = fresh(ada).sheet.gear
    assert (gear.weapon.id, gear.sidearm.id, purse(ada)) == ("spear", "club", 41)
    assert fresh(ada).profile.item_list == ["Knife"]
    assert take_back(gm).status_code == 204
    assert (fresh(ada).sheet.gear.weapon.id, purse(ada), fresh(ada).profile.item_list) == ("knife", 49, [])
    assert home.campaign.ledger.filter(reason="Buying Spear", coins=8, act__is_taken_back=True).exists()


def test_with_no_settlement_there_is_nobody_to_sell_to(home, player, ada):
    assert "There is no buyer" in words(roll(player, ada, "sell").response)


def test_loot_is_unpacked_into_gear(home, player, ada):
    home.move("world", ada.piece, item="spear")
    roll(player, ada, "unpack").save()
    assert (fresh(ada).sheet.gear.sidearm.id, fresh(ada).profile.item_list) == ("spear", [])


def test_a_payment_made_before_a_roll_waits_is_made_once(gm, player, ada, town, d8s):
    bo = roster.new_character(gm.member, None, "Bo", "helm", {})
    order(gm, "set_project").save(who=[ada.piece], name="A stool", days=2)
    order(gm, "workdays").save(days=2)
    answer(player)
    answer(player)
    assert (purse(ada), fresh(ada).profile.item_list, purse(bo)) == (50, ["A stool"], 150)


def test_ho_10_what_is_above_the_stock_tier_or_the_purse_is_refused(home, player, ada, town):
    city, rare = (
        home.add("settlement", "Highgate", tier=5),
        next(one for one in STARTERS.values() if one.kind == "weapon" and one.tier == 3),
    )
    assert "nothing above Common" in words(roll(player, ada, "buy").send(town=town, item=rare.id))
    assert "Ada has 50 G" in words(roll(player, ada, "buy").send(town=city, item=rare.id))
    assert purse(ada) == 50


def test_ho_20_a_black_market_pays_a_quarter_and_the_change_is_kept(home, player, ada, town):
    fence = home.add("shop", "The cellar", at=town, black_market="on")
    roll(player, ada, "sell").save(market=fence, lot="gear:knife")
    assert (purse(ada), career(ada).change, fresh(ada).sheet.gear.weapon) == (50, 50, None)
    assert "50.50 G" in words(player.get(ada.get_absolute_url()))


def test_ho_21_haggling_tells_the_chance_of_each_price_first(player, ada, town):
    url = player.url("character-outlook", ada.pk, "haggle")
    outlook = words(player.get(url, roll(player, ada, "haggle").values))
    assert outlook.startswith("11% for 2 G, 35% for 1.50 G, 42% for 1 G, 12% for 0.50 G.")


def test_a_take_back_is_refused_once_the_money_is_spent(gm, home, player, ada, town):
    roll(player, ada, "workday").save()
    home.move(ada.piece, "party", 90)
    assert "A later act depends on it" in words(take_back(gm, Procedure.objects.last().act))
    assert (purse(ada), career(ada).worked) == (10, 1)


def test_a_waiting_roll_sees_the_belongings_as_they_now_are(gm, home, player, ada, town, d8s):
    home.move("world", ada.piece, item="Ruby")
    type(ada).objects.update(dice="typed")
    roll(player, ada, "haggle").save(lot="listed:Ruby", value=100)
    home.move(ada.piece, "party", item="Ruby")
    assert (Procedure.objects.last().is_open, purse(ada)) == (False, 50)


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


def test_ho_22_a_deposit_runs_out_and_a_take_back_refills_it(gm, home, player, ada, d8s):
    home.add("deposit", "The seam", resource="Iron", supply=9)
    for _ in range(2):
        roll(player, ada, "harvest").save()
    assert fresh(ada).profile.item_list == ["Iron (Common)"] * 9
    assert "Used up" in home.pages(player)
    take_back(gm)
    assert "2 of 9 left" in home.pages(player)


def test_a_harvest_is_taken_back_after_its_deposit_is_struck_out(gm, home, player, ada, d8s):
    home.add("deposit", "The seam", resource="Iron", supply=9)
    roll(player, ada, "harvest").save()
    home.campaign.records.filter(kind="deposit").delete()
    assert take_back(gm).status_code == 204
    assert fresh(ada).profile.item_list == []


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
