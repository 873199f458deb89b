"""Sneaking past foes and spotting hidden ones, and that neither tells players of a foe whom they haven't seen."""

import re

import pytest

from campaigns.acts.commands import commanding
from campaigns.acts.taking_back import TakeBack
from campaigns.creation import create_campaign
from places import hiding_checks, noticing
from play.fights.lookup import look_at_fight
from rules.common.entries import Foe, ReadyMade
from rules.common.setup import Entrant
from rules.engine.lights import Light, Lighting
from rules.engine.maps import BattleMap, Wall
from rules.registry import SYSTEMS
from tests.campaigns.visitors import Visitor, joined
from tests.places.delves import Delve

HALL = BattleMap(20, 8)
DARK = Lighting(is_dark=True)


def first(system, kind):
    return next(one for one in SYSTEMS[system].starters.values() if isinstance(one, kind))


def guard(at, system="steel-age", **fields):
    return Entrant("guard", "Night guard", "foes", first(system, Foe).sheet, at, **fields)


@pytest.fixture
def hiding_goes(monkeypatch):
    """Picks, from the seeds that follow the real one, the first whose dice give this result."""
    roll = hiding_checks.roll_in_secret

    def load(passed):
        def loaded(board, step, seed):
            return next(one for n in range(999) if (one := roll(board, step, f"{seed}{n}")).passed == passed)

        monkeypatch.setattr(hiding_checks, "roll_in_secret", loaded)

    return load


def sighting(delve):
    (found,) = noticing.sightings(delve.visit)
    return found


def told(delve):
    return [entry.for_players["text"] for entry in delve.campaign.log.all() if entry.for_players]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_systems_check_decides_and_the_gm_sees_its_odds_and_working(owner, system):
    gm = Visitor(create_campaign("The Salt Road", system, owner))
    player = joined(gm.member.campaign.invitations.first().get_absolute_url(), "Pip")
    delve = Delve(gm, {player: (first(system, ReadyMade).id, (2, 2))}, guard((9, 2), system), map=HALL)
    assert sighting(delve).is_meeting
    delve.send(player, "sneak", on=1)
    check = sighting(delve).by_foe.check
    assert 0 < check.chance < 1
    assert sighting(delve).is_meeting == sighting(delve).foe_notices == (not check.passed)
    card = gm.get(gm.url("place-card"), {"x": 9.5, "y": 2.5}).text
    assert f"{round(100 * check.chance)}% to stay unseen" in card
    assert str(check.line.working[0].total) in card
    assert "sight-odds" in delve.page(gm)
    for page in (delve.page(player), player.get(player.url("place-card"), {"x": 9.5, "y": 2.5}).text):
        assert not re.search("sight-odds|sight-line|stay unseen|sneak past", page)


def test_whoever_stays_unseen_has_surprise_until_they_come_too_close(gm, player, hiding_goes):
    hiding_goes(True)
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, guard((9, 2)), map=HALL)
    assert noticing.surprise(delve.visit, ["guard"]) == ([], [])
    delve.send(player, "sneak", on=1)
    delve.walk(player, (7, 2))
    assert not sighting(delve).is_meeting
    assert noticing.surprise(delve.visit, ["guard"]) == (["guard"], [delve.piece(player)])
    delve.walk(player, (8, 2))
    assert sighting(delve).by_foe.reason == "too close"


def test_an_undo_or_a_second_tap_rolls_no_new_dice(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, guard((9, 2)), map=HALL)
    delve.send(player, "sneak", on=1)
    check = sighting(delve).by_foe.check
    delve.send(player, "sneak", on=1)
    delve.walk(player, (2, 3))
    with commanding(gm.member.campaign_id) as campaign:
        gm.member.campaign = campaign
        TakeBack(gm.member, campaign.acts.last()).carry_out()
    assert sighting(delve).by_foe.check == check
    assert told(delve).count("Brannoch starts sneaking.") == 1


def test_darkness_hides_dim_light_helps_and_a_torch_gives_one_away(gm, player):
    lighting = Lighting(True, (Light((6.5, 2.5), 4),))
    delve = Delve(gm, {player: ("brannoch", (1, 2))}, guard((9, 2)), map=HALL, lighting=lighting)
    delve.send(player, "sneak", on=1)
    assert sighting(delve).by_foe.reason == "out of sight"
    chances = []
    for x in (3, 5):
        delve.send(gm, "walk", piece=delve.piece(player), x=x, y=2, put=1)
        chances.append(sighting(delve).by_foe.check.chance)
    assert chances[0] > chances[1]
    delve.send(player, "carry-light", piece=delve.piece(player), light="torch")
    assert sighting(delve).by_foe == (True, "carrying a light", None)


@pytest.mark.parametrize("passed", [True, False])
def test_sneaking_past_an_unseen_watcher_is_for_players_as_if_nobody_were_there(gm, player, hiding_goes, passed):
    hiding_goes(passed)
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, guard((15, 6), sees_in_dark=True), map=HALL, lighting=DARK)
    before, acts = told(delve), delve.campaign.acts.count()
    delve.send(player, "sneak", on=1)
    for x in (3, 4):
        delve.walk(player, (x, 2))
    assert sighting(delve).foe_notices != passed
    assert delve.at(player) == (4, 2)
    assert told(delve) == [*before, "Brannoch starts sneaking."]
    assert [(act.title, act.is_minor) for act in delve.campaign.acts.all()[acts:]] == [
        ("Brannoch starts sneaking", True),
        *[("Brannoch moves", True)] * 2,
    ]
    assert not delve.campaign.procedures.exists()
    page = delve.page(player)
    assert "guard" not in page.lower()
    assert delve.visit.state.party[delve.piece(player)].sneak_seed not in page


def test_a_hidden_foe_is_spotted_when_a_door_opens_and_undo_hides_it_again(gm, player, hiding_goes):
    hiding_goes(False)
    delve = Delve(gm, {player: ("brannoch", (7, 3))}, guard((12, 3), hidden=True, alias="a shape"))
    delve.send(player, "use-door", piece=delve.piece(player), door="door", open=1)
    assert not delve.visit.residents["guard"].hidden
    assert told(delve)[-1] == "Brannoch spots a shape."
    with commanding(gm.member.campaign_id) as campaign:
        gm.member.campaign = campaign
        TakeBack(gm.member, campaign.acts.last()).carry_out()
    assert delve.visit.residents["guard"].hidden


def test_a_foe_who_stays_hidden_halts_nobody_and_has_surprise_until_someone_is_beside_it(gm, player, hiding_goes):
    hiding_goes(True)
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, guard((9, 3), hidden=True), map=HALL)
    delve.walk(player, (6, 2))
    assert delve.at(player) == (6, 2)
    assert "guard" not in delve.page(player).lower()
    assert noticing.surprise(delve.visit, ["guard"]) == ([delve.piece(player)], ["guard"])
    delve.walk(player, (14, 2))
    assert delve.at(player)[0] == 8
    assert told(delve)[-1] == "Brannoch spots Night guard."


def test_the_gm_sets_everyone_sneaking_and_a_player_only_their_own(gm, player, friend):
    delve = Delve(gm, {player: ("brannoch", (2, 2)), friend: ("brannoch", (2, 3))})
    delve.send(player, "sneak", piece=delve.piece(friend), on=1, expect=403)
    delve.send(gm, "sneak", on=1)
    delve.send(player, "sneak")
    assert [delve.visit.state.party[delve.piece(one)].is_sneaking for one in (player, friend)] == [False, True]


def test_coming_into_a_hidden_foes_view_asks_the_gm_and_halts_nobody(gm, player, hiding_goes):
    hiding_goes(True)
    corner = BattleMap(16, 8, (Wall("screen", (4, 0), (4, 5)),))
    delve = Delve(gm, {player: ("brannoch", (0, 7))}, guard((6, 0), hidden=True), map=corner)
    delve.walk(player, (6, 7))
    assert delve.at(player) == (6, 7)
    assert "with the party surprised" in delve.page(gm)


def test_the_gm_is_still_asked_about_an_ambusher_whom_the_party_has_walked_past(gm, player, hiding_goes):
    hiding_goes(True)
    alcove = BattleMap(16, 8, (Wall("west", (0, 3), (7, 3)), Wall("east", (8, 3), (16, 3))))
    delve = Delve(gm, {player: ("brannoch", (0, 6))}, guard((7, 0), hidden=True), map=alcove)
    delve.walk(player, (15, 6))
    assert (delve.at(player), noticing.sightings(delve.visit)) == ((15, 6), [])
    assert "Night guard saw Brannoch go by." in delve.page(gm)
    assert 'name="drawn_in" value="guard"' in delve.page(gm)
    assert "guard" not in delve.page(player).lower()
    delve.send(gm, "wave-off", drawn_in="guard")
    assert "The sides meet" not in delve.page(gm)


def test_the_gm_isnt_asked_about_a_sneak_who_can_then_start_the_fight_with_surprise(gm, player, hiding_goes):
    hiding_goes(True)
    delve = Delve(gm, {player: ("brannoch", (7, 3))}, guard((12, 3)))
    delve.send(player, "sneak", on=1)
    delve.send(player, "use-door", piece=delve.piece(player), door="door", open=1)
    assert "The sides meet" not in delve.page(gm)
    assert re.search(r'value="foes"[^>]* checked', gm.get(gm.url("place-fight")).text)
    gm.command("place-fight", drawn_in="guard", surprised="foes")
    campaign = delve.campaign
    assert not look_at_fight(campaign, campaign.fights.get().pk).live.board.fighters["guard"].is_aware


def test_no_check_finds_a_foe_whom_the_gm_has_hidden(gm, player, hiding_goes):
    hiding_goes(False)
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, guard((9, 3)), map=HALL)
    delve.send(gm, "hide-in-place", piece="guard", on=1)
    delve.walk(player, (6, 2))
    assert delve.visit.residents["guard"].hidden
