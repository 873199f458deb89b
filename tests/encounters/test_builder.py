from random import Random

import pytest
from websockets.exceptions import WebSocketException

from encounters import drafts
from encounters.models import Encounter
from encounters.urls import of_encounter
from encounters.views import encounters as views
from play.fights.lookup import open_fight
from tests.characters.party import harm, take
from tests.encounters.building import Building
from tests.forms import OpenForm, words
from tests.rules.playing import follow_suggestion, pauses


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr("play.fights.resolver.DICE", Random(1))


@pytest.fixture
def hero(player):
    return take(player, "brannoch")


@pytest.fixture
def building(gm, hero):
    return Building(gm, bandit=2)


def live_of(fight):
    return open_fight(fight.campaign, fight.pk).live


def test_nobody_but_its_gm_can_see_or_change_a_draft(building, player, spectator, other_gm):
    building.do("rename-encounter", name="The traitor unmasked")
    before = building.encounter.stored_plan
    arguments = {"slug": "bandit", "key": building.plan.entrants[0].id, "number": 0}
    for route in of_encounter:
        ids = [building.pk, *[arguments[name] for name in route.pattern.converters]]
        for visitor in (player, spectator, other_gm):
            for url in (building.gm.url(route.name, *ids), visitor.url(route.name, *ids)):
                statuses = {visitor.get(url).status_code, visitor.post(url, {"count": 1}).status_code}
                assert statuses <= {403, 404, 405}, url
    assert building.encounter.stored_plan == before
    for route in ("campaign", "log", "encounters"):
        assert "traitor" not in player.visit(route).text


def test_only_a_gm_can_listen_to_the_builder(watch, building, player):
    assert "Bandit 2" in watch(building.gm, f"builder:{building.pk}").recv(10)
    with pytest.raises(WebSocketException):
        watch(player, f"builder:{building.pk}").recv(10)


def test_the_bestiary_is_searched_and_filtered(building):
    url = building.gm.url("bestiary", building.pk)
    found = words(building.gm.get(url, {"q": "BANDIT"}))
    assert "Bandit captain" in found
    assert "Giant rat" not in found
    found = words(building.gm.get(url, {"grade": "rabble"}))
    assert "Giant rat" in found
    assert "Bandit captain" not in found
    for searched in (url, building.gm.url("quick-fight"), building.gm.url("ask-check")):
        assert "No foe matches “zzz”" in building.gm.get(searched, {"q": "zzz"}).text


@pytest.mark.parametrize(
    ("route", "data", "why"),
    [
        (["add-foes", "bandit"], {"count": 0}, "How many"),
        (["add-foes", "bandit"], {"count": "many"}, "whole number"),
        (["add-foes", "bandit"], {"count": 99}, "100 foes and allies"),
        (["rename-encounter"], {"name": " "}, "required"),
        (["stroke"], {"tool": "lava", "x": 1, "y": 1, "to_x": 2, "to_y": 2}, "Tool"),
        (["stroke"], {"tool": "wall", "x": "nan", "y": 1, "to_x": 2, "to_y": 2}, "number"),
        (["stroke"], {"tool": "cover", "x": 1, "y": 1, "to_x": 1e9, "to_y": 2}, "101"),
        (["choose-map"], {"width": 101, "height": 20}, "100"),
        (["undo-plan"], {"redo": 1}, "nothing to redo"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(building, route, data, why):
    before = building.plan
    response = building.attempt(*route, **data)
    assert 400 <= response.status_code < 500
    assert why in words(response)
    assert building.plan == before


def test_a_token_is_moved_and_turned_but_not_onto_another_or_off_the_map(building, hero):
    building.do("place-token", id=hero.piece, x=0, y=0)
    building.do("place-token", id=hero.piece, facing="SW")
    bandit = building.everyone["Bandit 1"].id
    assert "A1 is taken" in building.attempt("place-token", id=bandit, x=0, y=0).text
    assert "off the map" in building.attempt("place-token", id=bandit, x=20, y=0).text
    assert building.attempt("place-token", id="nobody", x=1, y=1).status_code == 404
    assert (building.everyone["Brannoch"].at, building.everyone["Brannoch"].facing) == ((0, 0), "SW")


def test_undo_and_redo_and_a_change_forgets_what_was_ahead(building):
    building.do("add-foes", "slinger", count=1)
    building.do("undo-plan")
    building.do("undo-plan")
    assert building.names == []
    building.do("undo-plan", redo=1)
    assert building.names == ["Bandit 1", "Bandit 2"]
    building.draw("cover", (1, 1), (1, 1))
    assert building.attempt("undo-plan", redo=1).status_code == 409


def test_only_the_latest_changes_are_kept_and_a_stroke_that_does_nothing_is_none(building, monkeypatch):
    monkeypatch.setattr(drafts, "KEPT", 2)
    for x in (1, 2, 3, 3, 3):
        building.draw("cover", (x, 1), (x, 1))
    assert [building.attempt("undo-plan").status_code for _ in range(3)] == [204, 204, 409]
    assert [square.at for square in building.plan.map.ground] == [(1, 1)]


def test_a_duplicate_is_its_own(building, monkeypatch):
    building.do("duplicate-encounter")
    building.do("delete-encounter")
    copy = Encounter.standing.get()
    assert (copy.name, len(copy.plan.entrants)) == ("A new encounter (copy)", 2)
    monkeypatch.setattr(views, "MAX_ENCOUNTERS", 1)
    assert "limit of 1" in building.gm.command("duplicate-encounter", copy.pk).text


def test_adjusting_a_foe_changes_that_one_alone(building):
    gm, where = building.gm, f"plan-{Encounter.objects.get().pk}"
    OpenForm(gm, gm.url("edit-foe", where, building.plan.entrants[0].id)).save({"sheet.attributes.toughness": 12})
    building.do("add-foes", "bandit", count=1)
    first, second, third = (entrant.sheet["attributes"]["toughness"] for entrant in building.plan.entrants)
    assert first == 12 != second == third


@pytest.mark.parametrize("keep", ["on", None])
def test_a_foe_is_made_on_the_spot(building, keep):
    OpenForm(building.gm, building.gm.url("new-entrant", building.pk)).save(name="Mud thing", keep=keep)
    assert building.names[-1] == "Mud thing"
    assert ("Mud thing" in building.gm.visit("bestiary", building.pk).text) == bool(keep)


def test_it_runs_again_with_the_party_as_it_now_is(building, gm, friend, hero):
    fight = building.start()
    health = live_of(fight).board.pieces[hero.piece].health
    assert building.attempt("start-fight").status_code >= 400
    OpenForm(gm, gm.url("ruling", fight.pk, "end")).save()
    harm(gm, hero, damage=3)
    newcomer = take(friend, "maren")
    pieces = live_of(building.start()).board.pieces
    assert pieces[hero.piece].health == health - 3
    assert [piece.name for piece in pieces.values()] == ["Brannoch", newcomer.name, "Bandit 1", "Bandit 2"]


def test_only_those_ticked_take_part(building, friend):
    maren = take(friend, "maren")
    building.do("choose-party")
    assert "Nobody in the party" in building.attempt("start-fight").text
    building.do("choose-party", piece=maren.piece)
    assert list(building.start().characters.all()) == [maren]


def test_a_wave_comes_in_its_round_and_one_on_call_does_not(building):
    building.do("add-foes", "slinger", count=1)
    building.form("entrant", "Bandit 2").save(wave=-1)
    building.form("entrant", "Slinger").save(wave=3)
    live, present = live_of(building.start()), {}
    for _ in pauses(live):
        present[live.board.round] = {piece.name for piece in live.board.pieces.values()}
        follow_suggestion(live, live.prompts[0])
    assert present[2] == {"Brannoch", "Bandit"}
    assert present[3] == present[max(present)] == {"Brannoch", "Bandit", "Slinger"}


def test_players_see_allies_but_not_the_hidden_or_those_to_come(gm, player, hero):
    building = Building(gm, bandit=1, slinger=1, poacher=1, footpad=1)
    building.form("entrant", "Slinger").save(hidden="on")
    building.form("entrant", "Poacher").save(wave=5)
    building.form("entrant", "Footpad").save(side="party", hidden="on", name="Old Tom")
    assert not building.everyone["Old Tom"].hidden
    for y, name in enumerate(("Slinger", "Poacher")):
        building.do("place-token", id=building.everyone[name].id, x=19, y=y)
    table = player.visit("table", building.start().pk).text
    assert [name for name in building.names if name in table] == ["Bandit", "Old Tom"]


def test_walls_do_not_shuffle_the_party_or_shut_out_a_newcomer(building, friend):
    take(friend, "maren")
    before = {name: one.at for name, one in building.everyone.items()}
    building.wall_in(*building.plan.party_at)
    assert {name: one.at for name, one in building.everyone.items()} == before
    take(friend, "wick")
    assert len({one.at for one in building.everyone.values()}) == 5


def test_a_map_too_small_for_the_party_can_be_mended(gm, hero):
    building = Building(gm, bandit=16)
    building.do("choose-map", width=4, height=4)
    assert gm.visit("builder", building.pk).status_code == 200
    assert "too small" in gm.visit("forecast", building.pk).text
    building.do("remove-entrant", building.plan.entrants[0].id)
    assert len(building.everyone) == 16


def test_a_quick_fight_has_no_map_and_leaves_no_draft(gm, hero, campaign):
    assert gm.command("quick-fight", distance=60, **{"count:bandit": "6", "count:slinger": ""}).status_code == 200
    fight = campaign.fights.get()
    assert fight.is_mapless
    assert [piece.name for piece in live_of(fight).board.pieces.values()][1:] == [f"Bandit {n}" for n in range(1, 7)]
    assert not campaign.encounters.exists()


@pytest.mark.parametrize(
    ("count", "why"), [("", "at least one"), ("-1", "whole number"), ("²", "whole number"), ("101", "100 foes")]
)
def test_a_quick_fight_needs_a_number_of_foes(gm, hero, campaign, count, why):
    assert why in gm.command("quick-fight", distance=30, **{"count:bandit": count}).text
    assert not campaign.fights.exists()
