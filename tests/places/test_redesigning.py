"""The GM changes a place that the party is in."""

import re

import pytest

from files.archive.place_validation import check_seen
from rules.common.features import DoorSettings, Trap
from rules.engine.unseen_edits import notes_in
from tests.acts import take_back
from tests.forms import OpenForm, words
from tests.places.delves import Delve
from tests.places.fights import Brawl
from tests.play.tables import foe


@pytest.fixture
def delve(gm, player):
    """The party has gone through the door."""
    delve = Delve(gm, {player: ("brannoch", (7, 3))}, foe("bandit", (1, 7), hidden=True))
    delve.send(player, "use-door", piece=delve.piece(player), door="door", open=1)
    delve.walk(player, (14, 3))
    return delve


def build(delve, route, *ids, **data):
    return delve.send(delve.gm, route, delve.encounter.pk, *ids, **data)


def form(delve, route, *ids, query=""):
    return OpenForm(delve.gm, delve.gm.url(route, delve.encounter.pk, *ids) + query)


def test_a_trap_is_placed_in_play_in_secret_and_undo_takes_it_back(delve, gm, player):
    card = "?x=3.5&y=3.5"
    assert "Put something at D4" in gm.get(gm.url("place-card") + card).text
    assert "Put something" not in player.get(player.url("place-card") + card).text
    form(delve, "new-feature", query="?kind=trap&x=3&y=3").save(name="Scything blade")
    assert [(type(one), one.at) for one in delve.visit.plan.features] == [(Trap, (3, 3))]
    assert "Placed: Scything blade" in words(gm.visit("acts"))
    assert "Scything" not in delve.page(player) + player.visit("acts").text + player.visit("log").text
    delve.send(gm, "undo-in-place")
    assert (delve.visit.plan.features, delve.at(player)) == ((), (14, 3))


def test_locking_an_open_door_shuts_it_until_that_is_undone(delve, gm):
    form(delve, "edit-door", "door").save(fastening="locked")
    assert (delve.visit.plan.doors, delve.visit.grid.opened) == ({"door": DoorSettings("locked")}, set())
    delve.send(gm, "undo-in-place")
    assert (delve.visit.plan.doors, delve.visit.grid.opened) == ({}, {"door"})


def test_foes_added_in_play_stand_clear_of_the_party_and_follow_the_builder(delve, gm, player):
    url = gm.url("add-foes", delve.encounter.pk, "bandit") + "?x=14&y=3"
    assert gm.post(url, {"count": 2}).status_code == 204
    _, first, second = delve.visit.residents.values()
    assert len({first.at, second.at, delve.at(player)}) == 3
    assert min(first.at[0], second.at[0]) >= 13
    build(delve, "place-token", id=first.id, x=10, y=6)
    assert delve.visit.residents[first.id].at == (10, 6)
    build(delve, "remove-entrant", first.id)
    assert first.id not in delve.page(gm)


@pytest.mark.parametrize("change", [{"ready": "blank"}, {"width": 6, "height": 6}], ids=["swapped", "shrunk"])
def test_a_place_survives_a_change_of_map_and_its_undo(delve, gm, player, change):
    before = delve.visit.state
    build(delve, "choose-map", **change)
    visit = delve.visit
    assert visit.map.holds(delve.at(player))
    assert bool(visit.state.seen) == ("ready" not in change)
    assert all(f'data-token="{delve.piece(player)}"' in delve.page(one) for one in (gm, player))
    build(delve, "undo-plan")
    assert delve.visit.state == before
    build(delve, "undo-plan", redo=1)
    delve.walk(player, (1, 1))
    assert delve.at(player) == (1, 1)


def test_no_wall_is_drawn_through_someone_where_they_now_stand(delve):
    refusal = build(delve, "stroke", tool="wall", x=14, y=3, to_x=15, to_y=4, expect=400)
    assert "run through Brannoch" in refusal.text


def test_all_that_had_happened_comes_back_with_a_replaced_map(delve, gm, player):
    before = delve.campaign.places.get().document
    build(delve, "choose-map", ready="blank")
    delve.walk(player, (1, 1))
    take_back(gm)
    build(delve, "undo-plan")
    assert (delve.at(player), delve.campaign.places.get().document) == ((14, 3), before)


def test_deleting_the_place_clears_the_stage(delve, gm, player):
    assert "The party is here" in words(gm.visit("encounters"))
    build(delve, "delete-encounter", expect=200)
    assert (delve.campaign.stage, player.visit("stage").status_code) == ("", 302)


def test_the_party_cant_be_taken_back_to_a_deleted_place(delve, gm, player):
    delve.send(gm, "leave-place", expect=200)
    leaving = delve.campaign.acts.last()
    build(delve, "delete-encounter", expect=200)
    take_back(gm, leaving)
    assert [player.visit(page).status_code for page in ("stage", "campaign", "acts")] == [302, 200, 200]


def test_in_a_fight_the_map_and_the_place_stay_and_other_edits_wait_for_its_end(gm, player, seeded):
    delve = Delve(gm, {player: ("brannoch", (2, 3))}, bandit := foe("bandit", (5, 3)))
    brawl = Brawl(delve, bandit)
    for route, data in [("delete-encounter", {}), ("choose-map", {"ready": "blank"})]:
        assert "A fight is under way" in build(delve, route, expect=409, **data).text
    build(delve, "remove-entrant", bandit.id)
    build(delve, "stroke", tool="erase", x=8, y=3.5, to_x=8, to_y=3.5)
    OpenForm(gm, gm.url("ruling", brawl.id, "end")).save()
    delve.walk(player, (9, 3))
    assert 'data-at="9,3"' in delve.page(gm)


def ground_of(delve, visitor):
    return re.search(r'id="layer-ground".*?id="layer-', delve.page(visitor), re.DOTALL)[0]


@pytest.mark.parametrize(
    "stroke",
    [
        {"tool": "wall", "x": 5, "y": 6, "to_x": 8, "to_y": 6},
        {"tool": "door", "x": 6, "y": 6, "to_x": 7, "to_y": 6},
        {"tool": "erase", "x": 2, "y": 3.5, "to_x": 2, "to_y": 3.5},
        {"tool": "difficult", "x": 6, "y": 6, "to_x": 6, "to_y": 6},
    ],
    ids=lambda stroke: stroke["tool"],
)
def test_an_edit_to_remembered_ground_shows_only_once_it_is_seen_again(gm, player, stroke):
    delve = Delve(gm, {player: ("brannoch", (7, 3))})
    build(delve, "stroke", tool="wall", x=2, y=2, to_x=2, to_y=5)
    delve.send(player, "use-door", piece=delve.piece(player), door="door", open=1)
    delve.walk(player, (14, 3))
    delve.walk(player, (9, 7))
    remembered, whole = ground_of(delve, player), ground_of(delve, gm)
    build(delve, "stroke", **stroke)
    assert ground_of(delve, gm) != whole
    assert ground_of(delve, player) == remembered
    check_seen(delve.visit.state.seen)
    delve.walk(player, (6, 3))
    assert not any(map(notes_in, delve.visit.state.seen.values()))
    delve.send(gm, "undo-in-place")
    assert ground_of(delve, player) == remembered
    build(delve, "undo-plan")
    assert ground_of(delve, player) == remembered
    assert not any(map(notes_in, delve.visit.state.seen.values()))


def test_an_edit_in_plain_sight_shows_at_once(delve, player):
    before = ground_of(delve, player)
    build(delve, "stroke", tool="wall", x=12, y=6, to_x=13, to_y=6)
    assert "M12 6L13 6" in ground_of(delve, player)
    assert "M12 6L13 6" not in before
