"""Foes who wait elsewhere on the map, and fights in the dark."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.common.joining import listeners
from rules.common.refereeing.arrivals import CallWave
from rules.common.refereeing.field_rulings import ToggleDoor
from rules.common.setup import WAITING
from rules.engine.forecast_table import ForecastTable
from rules.engine.lights import Light, Lighting
from rules.engine.maps import BattleMap, Wall
from rules.registry import SYSTEMS

HALLS = BattleMap(
    40, 7, (Wall("north", (8, 0), (8, 3)), Wall("door", (8, 3), (8, 4), door=True), Wall("south", (8, 4), (8, 7)))
)
DARK = Lighting(is_dark=True)
every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
STEEL_AGE = SYSTEMS["steel-age"]


def setup(system, *waiting, hero_at=(6, 3), foe_at=(1, 3), **hero_fields):
    """One of the demo's heroes and one of its foes, with more of the foes waiting."""
    demo = system.demo()[1]
    hero, foe = (next(one for one in demo.entrants if one.side == side) for side in ("party", "foes"))
    foe = replace(foe, id="foe", at=foe_at, hidden=False, wave=0)
    others = [replace(foe, id=f"w{n}", wave=WAITING, **fields) for n, fields in enumerate(waiting)]
    return replace(demo, map=HALLS, entrants=(replace(hero, id="hero", at=hero_at, **hero_fields), foe, *others))


def begun(system, setup):
    live = system.play(setup, Random(1), lambda owner: False)
    while not live.board.round:
        if not live.step():
            for prompt in live.prompts:
                live.answer(prompt.token, prompt.question.suggest(live.board))
    return live


def played(system, setup, seed=0):
    fight = system.begin(setup)
    board = system.rehearsal(fight.board)
    assert ForecastTable(board, Random(seed)).play(fight.agenda, lambda board: board.round > 60), f"seed {seed}"
    return board


@every_system
def test_a_fight_ends_without_those_who_never_noticed_it(system):
    board = played(system, setup(system, {"at": (39, 0)}))
    assert board.ended
    assert [one.id for one in board.reserves] == ["w0"]


@pytest.mark.parametrize("system", [one for one in SYSTEMS.values() if one.has_map], ids=lambda one: one.id)
def test_whoever_sees_through_an_opened_door_joins_at_once_with_their_group(system):
    waiting = [{"at": (30, 3), "group": "Guards"}, {"at": (9, 0), "group": "Guards"}, {"at": (9, 6)}]
    live = begun(system, setup(system, *waiting))
    live.interject(ToggleDoor("door"))
    live.step()
    live.step()
    assert set(live.board.fighters) >= {"w0", "w1"}
    assert live.board.fighters["w1"].at == (9, 0)
    assert [one.id for one in live.board.reserves] == ["w2"]
    assert live.codec.load(live.codec.save(live.fight), HALLS).board.reserves == live.board.reserves


def test_a_fight_is_heard_for_sixty_feet_of_walking_and_a_shut_door_takes_thirty():
    waiting = [{"at": (x, 3)} for x in (12, 13, 18, 19)] + [{"at": (9, 3), "hidden": True}]
    board = STEEL_AGE.muster(setup(STEEL_AGE, *waiting))
    assert listeners(board) == ["w0"]
    board.grid = board.grid.toggled("door")
    assert listeners(board) == ["w0", "w1", "w2"]


@every_system
def test_those_who_hear_join_in_the_second_round(system):
    fight = system.begin(setup(system, {"at": (8, 2)}, hero_at=(7, 3), foe_at=(7, 2)))
    board, rounds = fight.board, set()

    def watch(board):
        if "w0" in board.fighters:
            rounds.add(board.round)
        return board.round > 2

    for seed in range(5):
        ForecastTable(system.rehearsal(board), Random(seed)).play(fight.agenda, watch)
    assert min(rounds) == 2


def test_the_gm_calls_a_whole_group():
    live = begun(STEEL_AGE, setup(STEEL_AGE, {"at": (30, 0), "group": "A"}, {"at": (31, 0), "group": "A"}))
    live.interject(CallWave(("w0",)))
    live.step()
    assert not live.board.reserves


@pytest.mark.parametrize(
    ("hero", "lights", "sees", "is_seen"),
    [
        ({}, (), False, False),
        ({"light": 2}, (), False, True),
        ({"light": 6}, (), True, True),
        ({"sees_in_dark": True}, (), True, False),
        ({}, (Light((1.5, 2.5), 2),), True, False),
        ({"hero_at": (2, 3)}, (), True, True),
    ],
)
def test_in_the_dark_only_the_lit_are_seen(hero, lights, sees, is_seen):
    board = STEEL_AGE.muster(replace(setup(STEEL_AGE, **hero), lighting=replace(DARK, lights=lights)))
    hero, foe = board.fighters.values()
    assert (board.can_see(hero, foe), board.can_see(foe, hero)) == (sees, is_seen)


@every_system
def test_no_fight_stalls_in_the_dark(system):
    for seed in range(4):
        assert played(system, replace(system.demo()[1], lighting=DARK), seed).ended
