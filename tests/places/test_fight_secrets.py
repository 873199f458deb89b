import re
from random import Random

import pytest
from msgspec.structs import replace

from play.fights.fog_of_war import FoggedLive
from play.fights.party_sight import SightState
from rules.engine.lights import Lighting
from rules.engine.maps import BattleMap, Wall
from rules.registry import SYSTEMS
from tests.places.delves import Delve
from tests.places.fights import Brawl
from tests.play.tables import foe

SCREEN = BattleMap(16, 10, (Wall("screen", (6, 0), (6, 7)),))


def received(brawl, visitor):
    return brawl.stage(visitor) + visitor.visit("log").text


def offered(brawl, visitor):
    paths = re.findall(r'data-path="(.*?)"', brawl.stage(visitor))
    return {(int(x), int(y)) for path in paths for x, y in re.findall(r"(\d+),(\d+)", path)}


@pytest.fixture
def foes():
    return foe("bandit", (0, 9), name="Bandit 2"), foe("bandit", (15, 0), name="Bandit 1"), foe("poacher", (8, 0))


@pytest.fixture
def brawl(gm, player, foes, seeded):
    return Brawl(Delve(gm, {player: ("brannoch", (5, 4))}, *foes, map=SCREEN), *foes)


def test_foes_out_of_sight_are_neither_named_nor_counted_and_the_gm_plays_them(brawl, gm, player, foes):
    brawl.until("segment", foes[1].id)
    page = received(brawl, player)
    assert foes[0].id in page
    assert not [secret for secret in (foes[1].id, foes[2].id, "Poacher", "Bandit 1", "Bandit 2") if secret in page]
    assert foes[1].id in brawl.stage(gm)


def test_a_foe_comes_into_view_and_goes_without_saying_where(brawl, player, foes):
    brawl.rule("place", who=foes[2].id, square="A1")
    assert "Poacher comes into view." in brawl.texts(gm=False)
    brawl.rule("place", who=foes[2].id, square="K1")
    assert brawl.texts(gm=False)[-1] == "Poacher is out of sight."
    assert foes[2].id not in brawl.stage(player)
    assert "K1" not in " ".join(brawl.texts(gm=False))


def test_moves_keep_to_known_ground_which_grows_and_is_taken_back(gm, player, foes, seeded):
    brawl = Brawl(Delve(gm, {player: ("brannoch", (5, 4))}, foes[1], map=SCREEN), foes[1])
    brawl.until("segment", brawl.piece(player))
    assert (5, 8) in offered(brawl, player)
    assert (7, 6) not in offered(brawl, player)
    seen = brawl.live.sight.seen
    brawl.rule("place", who=brawl.piece(player), square="G9")
    assert (7, 6) in offered(brawl, player)
    brawl.undo()
    assert brawl.live.sight.seen == seen
    assert (7, 6) not in offered(brawl, player)


def test_a_shot_from_the_dark_gives_the_archer_away(gm, player, seeded):
    archer = foe("poacher", (12, 4))
    delve = Delve(gm, {player: ("brannoch", (2, 4))}, archer, map=BattleMap(16, 8), lighting=Lighting(is_dark=True))
    delve.send(player, "carry-light", piece=delve.piece(player), light="candle")
    brawl = Brawl(delve, archer)
    assert archer.id not in received(brawl, player)
    brawl.rule("figure", who=brawl.piece(player), figure="vitals.fatigue", value=0)
    brawl.until("dodge", brawl.piece(player))
    assert archer.id in brawl.stage(player)


@pytest.mark.parametrize("system", [system for system in SYSTEMS.values() if system.has_map], ids=lambda one: one.id)
def test_every_system_fights_to_the_end_in_the_dark_and_never_tells_of_the_unseen(system):
    setup = system.demo()[1]
    entrants = tuple(
        replace(one, name=f"<{one.id}>", light=2 if one.side == "party" else 0, hidden=False) for one in setup.entrants
    )
    setup = replace(setup, entrants=entrants, lighting=Lighting(is_dark=True))
    live = FoggedLive(system.codec, setup.map, system.begin(setup), Random(1))
    live.veiled, live.characters = {}, [one.id for one in entrants if one.side == "party"]
    live.begin((), SightState())
    assert live.board.hidden()
    for _ in range(5000):
        unseen, told = {one.id for one in live.board.hidden()}, len(live.events)
        if not live.step():
            for prompt in live.prompts:
                if prompt.owner in live.characters:
                    assert not [id for id in unseen if repr(id) in repr(prompt.question.menu(live.board))]
                live.answer(prompt.token, prompt.question.suggest(live.board))
        public = repr([event.for_players for event in live.events[told:]])
        assert not [one.name for one in live.board.hidden() if one.id in unseen and one.name in public]
        if live.board.outcome:
            return
    raise AssertionError("The fight never ended.")


def test_those_who_wait_and_those_who_fell_earlier_are_drawn_for_whoever_sees_them(gm, player, foes, seeded):
    walled = BattleMap(16, 10, (Wall("wall", (6, 0), (6, 10)), Wall("pillar", (11.37, 1), (11.37, 3))))
    second = foe("cutthroat", (0, 0))
    delve = Delve(gm, {player: ("brannoch", (5, 4))}, *foes, second, map=walled)
    first = Brawl(delve, foes[0])
    first.rule("life", who=foes[0].id, life="dead")
    first.rule("end")
    brawl = Brawl(delve, second)
    page = brawl.stage(player)
    assert [f'data-token="{one.id}"' in page for one in foes] == [True, False, False]
    assert all(f'data-token="{one.id}"' in brawl.stage(gm) for one in foes)
    assert ("11.37" in page, "11.37" in brawl.stage(gm)) == (False, True)


def test_with_their_own_sight_a_player_has_no_token_card_or_choice_for_a_foe_that_only_a_friend_sees(
    gm, player, friend, foes, seeded
):
    heroes = {player: ("ysolde", (5, 1)), friend: ("brannoch", (7, 1))}
    both = foes[1], foe("poacher", (0, 9))
    brawl = Brawl(Delve(gm, heroes, *both, map=SCREEN, own_sight=True), *both)
    brawl.until("segment", brawl.piece(player))
    assert foes[1].id in brawl.stage(friend)
    page = brawl.stage(player)
    assert foes[1].id not in page
    assert f'data-token="{brawl.piece(friend)}"' not in page
    assert "Bandit" not in re.search(r"<form[^>]*data-prompt.*?</form>", page, re.DOTALL)[0]


def test_the_dead_see_nothing(gm, player, friend, foes, seeded):
    heroes = {player: ("ysolde", (5, 1)), friend: ("brannoch", (7, 1))}
    both = foes[1], foe("poacher", (0, 9))
    brawl = Brawl(Delve(gm, heroes, *both, map=SCREEN), *both)
    assert foes[1].id in brawl.stage(player)
    brawl.rule("life", who=brawl.piece(friend), life="dead")
    assert foes[1].id not in brawl.stage(player) + brawl.stage(friend)
