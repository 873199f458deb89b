"""Walls and gates that a fight can break."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.common.fortifications import Fortification
from rules.common.obstacles import DoorSettings, Obstacles
from rules.common.refereeing.strikes import DamageFortification, StrikeFortification
from rules.engine.errors import Illegal
from rules.engine.forecast_table import ForecastTable
from rules.registry import SYSTEMS
from tests.rules.test_joining import HALLS, STEEL_AGE, begun, setup

GATE = Fortification("gate", "The gate", ("door",), withstands=4, integrity=2, is_gate=True)
WALL = Fortification("wall", "The wall", ("north", "south"), withstands=8, integrity=3, is_massive=True)


def besieged(system, foe_at=(14, 0), **fields):
    barred = Obstacles({"door": DoorSettings("barred", barred_from=(7, 3))})
    return replace(setup(system, foe_at=foe_at, **fields), fortifications=(GATE, WALL), obstacles=barred)


@pytest.mark.parametrize("system", [one for one in SYSTEMS.values() if one.has_map], ids=lambda one: one.id)
def test_a_foe_who_is_shut_out_breaks_the_gate_and_comes_in(system):
    fight = system.begin(besieged(system))
    board = system.rehearsal(fight.board)
    assert ForecastTable(board, Random(2)).play(fight.agenda, lambda board: board.round > 50)
    assert [one.struck for one in board.fortifications] == [2, 0]
    assert (8, 3) in board.grid.steps[7, 3]
    assert [one.struck for one in fight.board.fortifications] == [0, 0]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_blow_is_the_systems_own_roll(system):
    live = begun(system, replace(besieged(system, hero_at=(7, 3)), fortifications=(replace(GATE, withstands=0),)))
    live.interject(StrikeFortification("hero", "gate"))
    assert live.step()
    assert live.rolled[-1].roll.owner == "hero"
    assert live.board.fortifications[0].struck == 1


def test_only_damage_above_its_durability_marks_it_and_a_breach_is_saved():
    live = begun(STEEL_AGE, besieged(STEEL_AGE))
    for damage, marks in (8, 0), (9, 1), (99, 2), (9, 3):
        assert (8, 0) not in live.board.grid.steps[7, 0]
        live.interject(DamageFortification("wall", damage))
        live.step()
        assert live.board.fortifications[1].struck == marks
    assert (8, 0) in live.codec.load(live.codec.save(live.fight), HALLS).board.grid.steps[7, 0]


@pytest.mark.parametrize(("target", "why"), [("wall", "massive"), ("gate", "right next to"), ("moat", "destroyed")])
def test_a_blow_that_cant_land_is_refused(target, why):
    live = begun(STEEL_AGE, besieged(STEEL_AGE, hero_at=(7, 0)))
    live.interject(StrikeFortification("hero", target))
    with pytest.raises(Illegal, match=why):
        live.step()


def round_of_sally(setup):
    fight = STEEL_AGE.begin(setup)
    ForecastTable(board := fight.board, Random(2)).play(fight.agenda, lambda _: board.grid.opened or board.round > 40)
    return board.round


def test_defenders_go_out_once_the_siege_is_getting_nowhere():
    assert round_of_sally(replace(besieged(STEEL_AGE), fortifications=(replace(GATE, is_massive=True), WALL))) == 11


def test_defenders_go_out_to_a_friend_who_is_shut_out():
    setup = besieged(STEEL_AGE)
    friend = replace(setup.entrants[0], id="friend", at=(39, 6))
    assert round_of_sally(replace(setup, entrants=(*setup.entrants, friend))) == 1
