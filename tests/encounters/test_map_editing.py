import pytest

from encounters import map_editing, roster
from encounters.map_editing import moved_to, resized, stroke
from encounters.plans import Plan
from rules.common.brushes import DIFFICULT, LOW_COVER
from rules.common.ready_maps import ready_maps
from rules.common.setup import Entrant
from rules.engine.errors import Illegal
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap, Ground

BARE = BattleMap(10, 6)
PARTED = stroke(BARE, "wall", (5, 0), (5, 6))


def crosses(map, opened=()):
    return (9, 0) in grid_of(map, frozenset(opened)).distances[0, 0]


def with_foes(plan, count):
    return roster.with_added(plan, [Entrant("x", "Bandit", "foes", {})] * count)


def test_a_wall_snaps_to_corners_and_stays_on_the_map():
    assert stroke(BARE, "wall", (5.3, 6.9), (4.6, -1)) == PARTED
    assert crosses(BARE)
    assert not crosses(PARTED)


def test_a_door_replaces_a_piece_of_wall_and_opens():
    map = stroke(PARTED, "door", (5, 3), (5, 2))
    (door,) = [wall.id for wall in map.walls if wall.door]
    assert len(map.walls) == 6
    assert not crosses(map)
    assert crosses(map, [door])


def test_a_window_stops_feet():
    map = stroke(PARTED, "window", (5, 0), (5, 6))
    assert {wall.kind for wall in map.walls} == {"window"}
    assert not crosses(map)


def test_a_wall_needs_two_corners():
    with pytest.raises(Illegal, match="one corner to another"):
        stroke(BARE, "wall", (1.1, 1.1), (0.9, 1.2))


def test_walls_are_limited(monkeypatch):
    monkeypatch.setattr(map_editing, "MAX_WALLS", 6)
    with pytest.raises(Illegal, match="6 pieces"):
        stroke(PARTED, "wall", (0, 1), (1, 1))


def test_ground_can_be_both_difficult_and_cover():
    map = stroke(stroke(BARE, DIFFICULT, (1.5, 0.5), (-1, -1)), LOW_COVER, (1.5, 0.5), (1.5, 0.5))
    assert set(map.ground) == {Ground((0, 0), "difficult"), Ground((1, 0), "difficult", cover=True)}


def test_a_tap_erases_the_wall_under_it_or_else_the_ground():
    map = stroke(PARTED, LOW_COVER, (5.5, 2.5), (5.5, 2.5))
    on_wall, on_ground = (stroke(map, "erase", point, point) for point in ((5.1, 2.5), (5.5, 2.5)))
    assert (len(on_wall.walls), len(on_wall.ground)) == (5, 1)
    assert on_ground == PARTED


def test_a_slanting_wall_is_erased_whole():
    assert stroke(stroke(BARE, "wall", (0, 0), (6, 3)), "erase", (2, 1.1), (2, 1.1)) == BARE


def test_a_drag_erases_everything_in_its_block():
    map = stroke(stroke(PARTED, DIFFICULT, (0, 0), (9.5, 5.5)), "erase", (4.5, 0.5), (5.5, 1.5))
    assert (len(map.walls), len(map.ground)) == (4, 56)


def test_the_largest_map_can_be_painted_whole():
    map = stroke(resized(Plan(BARE), 100, 100).map, LOW_COVER, (-1, -1), (101, 101))
    assert len(map.ground) == 100 * 100


def test_shrinking_cuts_the_map_and_brings_everyone_in():
    plan = resized(with_foes(Plan(stroke(PARTED, LOW_COVER, (9, 5), (9, 5)), foes_at=(9, 5)), 12), 6, 4)
    assert (len(plan.map.walls), plan.map.ground) == (4, ())
    assert len({entrant.at for entrant in plan.entrants if plan.map.holds(entrant.at)}) == 12


def test_a_map_cannot_shrink_below_its_foes():
    with pytest.raises(Illegal, match="too small"):
        resized(with_foes(Plan(BARE), 17), 4, 4)


def test_on_each_of_six_ready_maps_the_sides_can_meet():
    assert len(ready_maps()) == 6
    for ready in ready_maps().values():
        plan = moved_to(with_foes(Plan(BARE), 12), ready)
        reached = grid_of(plan.map, frozenset(grid_of(plan.map).doors)).distances[plan.party_at]
        assert len({entrant.at for entrant in plan.entrants if entrant.at in reached}) == 12, ready.name
