import pytest

from places.halts import HALTS, Halt
from rules.common.features import DoorSettings, Trap
from rules.engine.lights import Lighting
from rules.engine.maps import BattleMap, Ground, Wall
from tests.acts import take_back
from tests.characters.party import kill
from tests.forms import words
from tests.places.delves import Delve
from tests.play.tables import foe

CORRIDOR = BattleMap(30, 1)
DOOR = {"x": 8, "y": 3.5}


def tap(delve, visitor, expect=204, **point):
    return delve.send(visitor, "place-tap", piece=delve.piece(visitor), expect=expect, **point)


def test_a_step_is_an_act_that_can_be_taken_back(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    delve.walk(player, (6, 5))
    assert delve.at(player) == (6, 5)
    assert 'data-at="6,5"' in delve.page(gm)
    assert "moves" not in words(gm.visit("campaign"))
    take_back(gm, delve.campaign.acts.last())
    assert delve.at(player) == (2, 2)


def test_a_refusal_is_the_same_for_a_shut_door_an_unseen_room_and_the_edge(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, foe("bandit", (12, 3)))
    refusals = {delve.walk(player, square, expect=400).text for square in [(8, 3), (12, 3), (12, 4), (40, 3), (-1, 2)]}
    assert refusals == {"Brannoch doesn't know a way there."}
    assert delve.at(player) == (2, 2)


def test_no_way_is_found_over_ground_that_has_not_been_seen(gm, player):
    screen = BattleMap(12, 8, (Wall("wall", (6, 0), (6, 7)),))
    delve = Delve(gm, {player: ("brannoch", (2, 0))}, map=screen)
    delve.walk(player, (8, 0), expect=400)
    delve.walk(player, (5, 7))
    delve.walk(player, (7, 7))
    delve.walk(player, (8, 0))


def test_a_tap_on_a_plain_door_walks_up_and_opens_it(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))})
    tap(delve, player, **DOOR)
    assert (delve.at(player), delve.visit.grid.opened) == ((7, 3), {"door"})
    assert "Shut it" in tap(delve, player, expect=200, **DOOR).text
    tap(delve, player, x=10.5, y=3.5)
    delve.send(player, "use-door", piece=delve.piece(player), door="door")
    assert (delve.at(player), delve.visit.grid.opened) == ((8, 3), set())


def test_a_locked_door_stays_shut_and_a_secret_one_is_a_wall(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 2))}, doors={"door": DoorSettings(fastening="locked")})
    assert "Open it" not in tap(delve, player, expect=200, **DOOR).text
    delve.send(player, "use-door", piece=delve.piece(player), door="door", open=1, expect=400)
    assert (delve.at(player), delve.visit.grid.opened) == ((7, 3), set())

    delve.edit(doors={"door": DoorSettings(is_secret=True)})
    assert tap(delve, player, expect=400, **DOOR).text == tap(delve, player, expect=400, x=8, y=4.5).text
    tried = [delve.send(player, "use-door", piece=delve.piece(player), door=id, expect=409) for id in ("door", "none")]
    assert tried[0].text == tried[1].text


def test_a_door_shut_out_of_sight_stops_the_walk_and_refuses_nothing(gm, player):
    delve = Delve(gm, {player: ("brannoch", (7, 3))}, lighting=Lighting(is_dark=True))
    delve.send(player, "carry-light", piece=delve.piece(player), light="candle")
    tap(delve, player, **DOOR)
    for x in (9, 10, 11, 12, 13, 14):
        delve.walk(player, (x, 3))
    delve.send(gm, "use-door", door="door")
    delve.walk(player, (6, 3))
    assert delve.at(player) == (8, 3)


def test_keys_step_past_friends_and_open_doors(gm, player, friend):
    delve = Delve(gm, {player: ("brannoch", (5, 3)), friend: ("maren", (6, 3))})
    trail = []
    for _ in range(3):
        delve.send(player, "place-step", piece=delve.piece(player), heading="E")
        trail.append(delve.at(player))
    assert trail == [(7, 3), (7, 3), (8, 3)]


def test_a_foe_bars_the_way_and_a_hidden_one_is_not_told_of(gm, player, monkeypatch):
    monkeypatch.setattr("places.sneaking.sightings", lambda *args, **kwargs: [])
    bandit = foe("bandit", (5, 0), name="Lurker", hidden=True)
    delve = Delve(gm, {player: ("brannoch", (2, 0))}, bandit, map=CORRIDOR)
    for _ in range(2):
        delve.walk(player, (9, 0))
        assert delve.at(player) == (4, 0)
    assert "Lurker" not in delve.page(player) + tap(delve, player, x=5.5, y=0.5).text
    assert "stops short of Lurker" in delve.page(gm)
    delve.send(gm, "hide-in-place", piece=bandit.id)
    delve.walk(player, (9, 0), expect=400)
    assert "Bandit" in tap(delve, player, expect=200, x=5.5, y=0.5).text


def test_a_walk_goes_round_dangerous_ground_and_stops_at_a_halt(gm, player, monkeypatch):
    walked = []
    monkeypatch.setattr("places.halts.HALTS", [*HALTS, lambda _, piece, path: Halt(3, lambda: walked.extend(path))])
    delve = Delve(gm, {player: ("brannoch", (0, 1))}, map=BattleMap(9, 3, ground=(Ground((2, 1), "hazard"),)))
    delve.walk(player, (8, 1))
    assert (2, 1) not in walked
    assert delve.at(player) == walked[3]


def test_players_move_only_their_own_and_the_gm_anyone(gm, player, friend):
    bandit = foe("bandit", (12, 3))
    delve = Delve(gm, {player: ("brannoch", (2, 2)), friend: ("maren", (2, 3))}, bandit)
    for piece in (delve.piece(friend), bandit.id, "nobody"):
        delve.send(player, "walk", piece=piece, x=4, y=4, expect=403)
    delve.send(player, "walk", piece=delve.piece(player), x=12, y=6, put=1, expect=400)
    delve.send(gm, "walk", piece=delve.piece(player), x=12, y=3, put=1, expect=400)
    delve.send(gm, "walk", piece=delve.piece(player), x=12, y=6, put=1)
    delve.send(gm, "place-tap", piece=bandit.id, x=4, y=4)
    assert (delve.at(player), delve.visit.residents[bandit.id].at) == ((12, 6), (4, 4))


def test_holding_still_stops_players_but_not_the_gm_and_outlasts_undo(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 3))})
    delve.walk(player, (7, 3))
    delve.send(gm, "hold-still", on=1)
    assert "holding everyone still" in delve.walk(player, (3, 3), expect=400).text
    tap(delve, player, expect=400, **DOOR)
    delve.send(gm, "undo-in-place")
    assert (delve.at(player), delve.visit.state.is_held) == ((2, 3), True)
    delve.send(gm, "walk", piece=delve.piece(player), x=4, y=4)
    delve.send(gm, "hold-still")
    delve.walk(player, (3, 3))


@pytest.fixture
def three(gm, player, friend):
    heroes = {player: ("brannoch", (2, 0)), friend: ("maren", (1, 0)), gm: ("odile", (0, 0))}
    return Delve(gm, heroes, map=CORRIDOR)


def test_followers_fall_in_behind_until_they_walk_by_themselves(three, gm, player, friend):
    three.send(player, "follow", piece=three.piece(friend), leader=three.piece(player), expect=403)
    three.send(player, "follow", everyone=1, leader=three.piece(player), expect=403)
    three.send(gm, "follow", everyone=1, leader=three.piece(player))
    three.walk(player, (9, 0))
    assert [three.at(one) for one in (player, friend, gm)] == [(9, 0), (8, 0), (7, 0)]
    three.send(gm, "undo-in-place")
    assert [three.at(one) for one in (player, friend, gm)] == [(2, 0), (1, 0), (0, 0)]
    three.walk(friend, (4, 0))
    three.walk(player, (12, 0))
    assert [three.at(one) for one in (player, friend, gm)] == [(12, 0), (4, 0), (11, 0)]


def test_a_trap_halts_a_follower_who_is_then_not_led_off_it(three, gm, player, friend):
    three.walk(player, (9, 0))
    three.edit(features=(Trap(id="plate", at=(5, 0)),))
    three.send(gm, "follow", everyone=1, leader=three.piece(player))
    three.walk(player, (10, 0))
    assert [three.at(one) for one in (player, friend, gm)] == [(10, 0), (5, 0), (0, 0)]
    three.walk(player, (11, 0))
    assert three.at(friend) == (5, 0)


def test_following_ones_own_follower_turns_the_line_round(three, player, friend):
    three.send(friend, "follow", piece=three.piece(friend), leader=three.piece(player))
    three.send(player, "follow", piece=three.piece(player), leader=three.piece(friend))
    party = three.visit.state.party
    assert [party[three.piece(one)].follows for one in (player, friend)] == [three.piece(friend), ""]


def test_the_fallen_lie_still_unless_someone_next_to_them_carries_them(three, gm, player, friend):
    three.send(friend, "follow", piece=three.piece(friend), leader=three.piece(player))
    kill(gm, three.heroes[friend])
    assert "can't walk" in three.walk(friend, (5, 0), expect=400).text
    three.walk(player, (5, 0))
    carry = {"piece": three.piece(friend), "leader": three.piece(player)}
    assert "must go up to" in three.send(player, "follow", **carry, expect=400).text
    three.walk(player, (2, 0))
    three.send(player, "follow", **carry)
    three.walk(player, (9, 0))
    three.send(player, "follow", piece=three.piece(friend))
    three.walk(player, (12, 0))
    assert three.at(friend) == (8, 0)


def test_painted_fog_hides_ground_and_draws_back_from_whoever_comes_up_to_it(gm, player):
    delve = Delve(gm, {player: ("brannoch", (2, 0))}, map=CORRIDOR)
    delve.send(gm, "place-fog", fog="fog-squares", x=5, y=0, to_x=29, to_y=0)
    delve.walk(player, (7, 0), expect=400)
    delve.walk(player, (4, 0))
    assert delve.visit.map.fog == ((0, 11, 29),)
    delve.walk(player, (7, 0))
