"""Acts that reach across sheets, purses and records, and who may take them back."""

from io import BytesIO

import pytest

from campaigns.acts.commands import commanding
from characters.belongings.moving import move
from files.archive.importing import import_campaign
from holdings.ledger import balance_of
from rules.common.things import Thing
from tests.acts import last_act, offer, take_back, take_back_with_dependents
from tests.campaigns.visitors import Visitor
from tests.characters.party import answer, fresh, harm, kill, order, owed, roll, section
from tests.files.lived_in import archive_of
from tests.forms import OpenForm, words


def purse(character):
    return fresh(character).profile.purse


def ropes(character):
    return sum(thing.count for thing in fresh(character).sheet.things.values() if thing.name == "Rope")


def give_rope(gm, source, destination, count):
    with commanding(gm.member.campaign_id) as campaign:
        move(campaign, source, destination, things=[Thing("Rope", count)], reason=f"{count} of rope")
    return last_act(gm)


def test_a_command_that_changes_nothing_writes_no_act(home, gm, player, brannoch):
    before = home.campaign.acts.count()
    player.command("chat", text="/r d6")
    roll(player, brannoch, "check").save()
    section(player, brannoch, "notes").save()
    assert home.campaign.acts.count() == before


def test_a_gift_goes_back_whole_from_wherever_it_is_shown(home, gm, player, brannoch):
    home.move("world", brannoch.piece, 30)
    home.move(brannoch.piece, "party", 30, by=player)
    gift = last_act(gm)
    pages = [("character-history", brannoch.pk), ("campaign",), ("acts",), ("treasury",)]
    assert all(gift.take_back_url in one.visit(*page).text for one in (gm, player) for page in pages)
    take_back(player, gift)
    assert (purse(brannoch), home.purse) == (30, 0)


def test_the_log_and_the_chronicle_offer_players_only_their_own(home, gm, player, friend):
    project = home.add("project", "A well", by=player)
    url = last_act(gm).take_back_url
    for page in ("campaign", "log", "chronicle"):
        assert [url in one.visit(page).text for one in (gm, player, friend)] == [True, True, False]
    assert take_back(friend).status_code == 403
    take_back(player)
    assert (project in home.all_records, "A well" in friend.visit("chronicle").text) == (False, False)


def test_coin_goes_back_by_its_difference_and_takes_only_the_spending_that_it_must(home, gm, brannoch):
    home.move("world", brannoch.piece, 10)
    first = last_act(gm)
    home.move("world", brannoch.piece, 20)
    second = last_act(gm)
    for coins in (3, 12):
        home.move(brannoch.piece, "world", coins)
    assert take_back(gm, first).status_code == 204
    assert (purse(brannoch), "2 later changes depend on it" in offer(gm, second)) == (5, True)
    home.move("world", brannoch.piece, 3)
    take_back_with_dependents(gm, second)
    assert (purse(brannoch), home.campaign.ledger.standing().count()) == (0, 2)


def test_a_gain_that_came_to_cover_earlier_spending_goes_back_with_it(home, gm, brannoch):
    first = give_rope(gm, "world", brannoch.piece, 1)
    give_rope(gm, brannoch.piece, "party", 1)
    second = give_rope(gm, "world", brannoch.piece, 3)
    assert take_back(gm, first).status_code == 204
    take_back_with_dependents(gm, second)
    assert (ropes(brannoch), home.stash) == (0, {})


def test_a_stack_goes_back_by_its_count_through_every_hand(gm, brannoch, maren):
    found = give_rope(gm, "world", brannoch.piece, 2)
    give_rope(gm, "world", brannoch.piece, 1)
    give_rope(gm, brannoch.piece, maren.piece, 3)
    give_rope(gm, maren.piece, "world", 1)
    assert "2 later changes" in offer(gm, found)
    take_back_with_dependents(gm, found)
    assert (ropes(brannoch), ropes(maren)) == (1, 0)


def test_nobody_agrees_to_more_than_they_were_shown(home, gm, brannoch):
    harm(gm, brannoch, damage=1)
    first = last_act(gm)
    harm(gm, brannoch, damage=1)
    dialog = OpenForm(gm, gm.url("take-back", first.key))
    harm(gm, brannoch, damage=1)
    assert (dialog.send().status_code, fresh(brannoch).sheet.health) == (422, 9)
    dialog.save()
    assert fresh(brannoch).document == brannoch.document


def test_coin_edited_on_a_sheet_is_in_the_ledger(home, player, brannoch):
    for coins in (40, 15):
        section(player, brannoch, "belongings").save({"profile.purse": coins})
        assert balance_of(home.campaign.ledger.standing(), brannoch.piece) == purse(brannoch) == coins
    assert last_act(player).title == "Brannoch: Purse 40 → 15"
    take_back(player)
    assert balance_of(home.campaign.ledger.standing(), brannoch.piece) == purse(brannoch) == 40


def test_a_player_undoes_nobody_elses_act_and_learns_no_secret(home, gm, player, brannoch):
    project = home.add("project", "A well", by=player)
    proposal = last_act(gm)
    home.edit(project, days=9)
    home.campaign.acts.filter(pk=last_act(gm).pk).update(title="The well is cursed", is_secret=True)
    told = words(take_back(player, proposal))
    assert ("A change by Mara" in told, "Only the GM" in told) == (True, True)
    take_back_with_dependents(gm, proposal)
    assert "cursed" not in told + "".join(player.visit(page).text for page in ("campaign", "acts", "log"))


def test_a_player_cannot_take_back_a_roll(home, gm, player, brannoch, dice):
    gate = home.add("component", "Gate", marks=1)
    dice += [6, 6]
    home.act(gate, "repair", player, worker=brannoch.piece, mark=2, equipped="on")
    assert (home.all_records[gate].marks, "dice were rolled" in take_back(player).text) == (0, True)
    take_back(gm)
    assert home.all_records[gate].marks == 1


@pytest.mark.parametrize("how", ["cancel-procedure", "close-procedure"])
def test_a_repair_that_is_called_off_costs_nothing(home, gm, player, brannoch, how):
    home.fund(5)
    home.act(home.add("component", "Gate", marks=1), "repair", worker=brannoch.piece, mark=2, cost=5, equipped="on")
    assert gm.command(how, home.campaign.procedures.get().pk).status_code < 300
    assert (home.purse, owed(player)) == (5, [])


def test_a_repair_is_paid_for_with_its_roll_and_goes_back_with_it(home, gm, player, brannoch):
    gate = home.add("component", "Gate", marks=1)
    terms = {"worker": brannoch.piece, "mark": 2, "cost": 5, "equipped": "on"}
    assert "5 short" in words(gm.command("act", gate, "repair", **terms))
    home.fund(5)
    home.act(gate, "repair", **terms)
    answer(player)
    assert (home.purse, last_act(gm).title.startswith("Repairing Gate: Brannoch")) == (0, True)
    take_back(gm)
    assert (home.purse, home.all_records[gate].marks) == (5, 1)


def test_a_quest_goes_back_with_its_pay(home, gm, brannoch):
    quest = home.add("quest", "Wolves", reward=7)
    home.act(quest, "completed")
    assert (purse(brannoch), last_act(gm).title) == (7, "The quest “Wolves” is completed")
    assert f"{brannoch.name} is paid 7 silver." in gm.visit("log").text
    take_back(gm)
    assert (fresh(brannoch).document, home.all_records[quest].status) == (brannoch.document, "open")


def test_what_was_handed_on_goes_back_from_the_heir(home, gm, brannoch, maren):
    kill(gm, brannoch)
    before = [fresh(one).document for one in (brannoch, maren)]
    gm.command("hand-on", brannoch.pk, heir=maren.pk)
    take_back(gm)
    assert [fresh(one).document for one in (brannoch, maren)] == before
    assert fresh(brannoch).is_dead


def test_a_record_comes_back_with_its_note_and_its_place(home, gm):
    town = home.add("settlement", "Town", gm_note="Doomed")
    founding = last_act(gm)
    shop = home.add("shop", "Smithy", at=town)
    gm.command("delete-record", shop)
    closing = last_act(gm)
    gm.command("delete-record", town)
    take_back_with_dependents(gm, closing)
    assert (home.all_records[shop].at, home.campaign.records.get(slug=town).gm_note) == (town, "Doomed")
    take_back_with_dependents(gm, founding)
    assert not home.campaign.records.exists()


def test_whoever_never_joined_is_half_made_again(gm, brannoch):
    joining = last_act(gm)
    order(gm, "award").save(points=3)
    take_back_with_dependents(gm, joining)
    assert (fresh(brannoch).stage, fresh(brannoch).document) == ("review", brannoch.document)


def test_an_archives_acts_can_be_taken_back(home, gm, brannoch):
    home.add("asset", "Mill", income=10)
    home.advance(7)
    home.move("party", brannoch.piece, 10)
    there = Visitor(import_campaign(BytesIO(archive_of(gm)), gm.member.account))
    take_back_with_dependents(there, last_act(there, changes__kind="clock"))
    campaign = type(home)(there).campaign
    assert (campaign.day, campaign.characters.get().profile.purse, campaign.ledger.standing().count()) == (1, 0, 0)
    assert (home.campaign.day, purse(brannoch)) == (8, 10)
