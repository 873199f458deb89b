"""Walls, doors, windows and difficult ground (SA-22, SA-23)."""

import pytest

from rules.engine.errors import Illegal
from rules.engine.maps import BattleMap, Ground
from tests.rules.steel_age.helpers import (
    ARCHER,
    CASTER,
    HIGH,
    RELEASE,
    Stage,
    aim,
    cast,
    foe,
    hero,
    knowing,
    move,
    parted,
)

MUD = BattleMap(20, 12, ground=tuple(Ground((x, 0), "difficult") for x in range(1, 5)))
DOOR = {"do": "door", "door": "gap"}


@pytest.mark.parametrize("kind", [{}, {"door": True}, {"blocks_sight": False}], ids=["wall", "door", "window"])
def test_a_barrier_stops_feet_and_parts_neighbours(kind):
    stage = Stage(hero("Ada", (4, 2)), foe("Ulf", (5, 2)), map=parted(**kind)).round()
    assert ("opening", "Ada") in stage.asked
    assert ("declare", "Ada") not in stage.asked
    with pytest.raises(Illegal):
        Stage(hero("Ada", (4, 2)), foe("Ulf", (9, 9)), map=parted(**kind)).round(opening={"Ada": move((5, 2))})


def test_an_enemy_beyond_a_wall_stops_no_move():
    stage = Stage(hero("Ada", (4, 5)), foe("Ulf", (5, 7)), map=parted())
    assert stage.round(opening={"Ada": move((4, 6), (4, 7), (4, 8))})["Ada"].at == (4, 8)


@pytest.mark.parametrize("kind", [{}, {"door": True}], ids=["wall", "door"])
@pytest.mark.parametrize("action", [aim("Ulf"), cast("Ulf")], ids=["shot", "working"])
def test_nothing_is_aimed_through_a_wall(kind, action):
    ada = hero("Ada", (2, 2), knowing(resist="mind"), bow={}, **CASTER)
    with pytest.raises(Illegal):
        Stage(ada, foe("Ulf", (8, 2)), map=parted(**kind)).round(opening={"Ada": action})


def test_a_shot_passes_a_window():
    stage = Stage(hero("Ada", (2, 2), **ARCHER), foe("Ulf", (8, 2)), map=parted(blocks_sight=False))
    assert stage.round({"Ada.shot": (5, 5)}, opening={"Ada": aim("Ulf")}, closing={"Ada": RELEASE})["Ulf"].health == 6


def test_stepping_behind_a_wall_foils_a_release():
    stage = Stage(hero("Ada", (2, 2), **ARCHER), foe("Ulf", (6, 2)), map=parted(blocks_sight=False))
    with pytest.raises(Illegal):
        stage.round(opening={"Ada": aim("Ulf"), "Ulf": move((6, 3), (6, 4))}, closing={"Ada": RELEASE})
    assert stage.board.phase == "closing"


def test_opening_a_door_on_a_caster_engages_it():
    ulf = foe("Ulf", (5, 2), knowing(), **CASTER)
    stage = Stage(ulf, hero("Ada", (4, 2)), map=parted(door=True)).round(opening={"Ulf": cast(), "Ada": DOOR})
    assert (stage["Ulf"].task, stage["Ulf"].strain) == (None, 1)
    assert stage.rolls("Ada.clash.Ulf")


def test_a_door_is_worked_only_from_beside_it():
    with pytest.raises(Illegal):
        Stage(hero("Ada", (3, 2)), foe("Ulf", (9, 9)), map=parted(door=True)).round(opening={"Ada": DOOR})


def test_difficult_ground_costs_double():
    stage = Stage(hero("Ada"), foe("Ulf", (9, 9)), map=MUD)
    with pytest.raises(Illegal):
        stage.round(opening={"Ada": move((1, 0), (2, 0), (3, 0), (4, 1))})
    assert stage.round(opening={"Ada": move((1, 0), (2, 0), (3, 0))})["Ada"].at == (3, 0)


def test_allies_are_passed_but_not_stood_on_and_the_fallen_block_nothing():
    stage = Stage(hero("Ada"), hero("Bo", (1, 0)), foe("Ulf", (9, 9)), foe("Orm", (2, 0), health=0))
    with pytest.raises(Illegal):
        stage.round(opening={"Ada": move((1, 0))})
    assert stage.round(opening={"Ada": move((1, 0), (2, 0))})["Ada"].at == (2, 0)


def test_the_slowed_lose_a_square():
    stage, path = Stage(hero("Ada", conditions=["slowed"]), foe("Ulf", (9, 9))), [(x, 0) for x in range(1, 7)]
    with pytest.raises(Illegal):
        stage.round(opening={"Ada": move(*path)})
    assert stage.round(opening={"Ada": move(*path[:5])})["Ada"].at == (5, 0)


def test_a_withdrawal_is_stopped_only_by_new_enemies():
    stage = Stage(hero("Ada", (4, 4)), foe("Ulf", (5, 4)), foe("Orm", (2, 4)))
    away = {"Ada": {"target": "Ulf", "disengage": True}}
    with pytest.raises(Illegal):
        stage.round({"Ada.clash.Ulf": HIGH}, declare=away, withdraw={"Ada": {"path": [(3, 5), (3, 6)]}})
    stage.round(withdraw={"Ada": {"path": [(4, 5), (4, 6)]}})
    assert (stage["Ada"].at, stage["Ada"].facing) == ((4, 6), "E")
