"""Every door of a brought map seals its room when shut, and lets people through when open."""

import json
from math import cos, radians, sin
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from files.maps import door_fitting, uvtt
from rules.engine.errors import Malformed
from rules.engine.grid import grid_of
from rules.registry import SYSTEMS
from tests.files.cartography import line, two_rooms

INPUTS = Path(__file__).parent / "inputs"


def brought(name):
    return uvtt.read((INPUTS / name).read_bytes()).map


def drawn(walls, *doors, window=()):
    portals = [{"bounds": line(*ends), "closed": ends != window} for ends in (*doors, window) if ends]
    lines = [line(*wall) for wall in walls]
    return uvtt.read(two_rooms(line_of_sight=lines, objects_line_of_sight=[], portals=portals, image="")).map


def leads_through(map, here, there):
    """Whether opening one door that can be reached is all that it takes."""
    shut = grid_of(map)
    assert there not in shut.distances[here]
    reached = {door.id for at in shut.distances[here] for door in shut.doors_beside[at]}
    return any(there in shut.toggled(door).distances[here] for door in reached)


@pytest.mark.parametrize("name", ["map-open-door.uvtt", "map-door-and-frame.dd2vtt", "map-door-on-wall.dd2vtt"])
def test_each_exporters_door_is_a_door(name):
    map = brought(name)
    assert sorted(wall.kind for wall in map.walls) == ["door", "wall", "wall"]
    assert leads_through(map, (0, 0), (5, 0))
    assert bool(map.open_doors) == (name == "map-open-door.uvtt")


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_door_that_stands_open_is_open_as_the_fight_starts(system):
    map = brought("map-open-door.uvtt")
    board = system.muster(replace(system.demo()[1], map=map, entrants=()))
    assert (5, 0) in board.grid.distances[0, 0]
    assert (5, 0) not in board.grid.toggled(*map.open_doors).distances[0, 0]


WHOLE = [[(5, 0), (5, 6)]]
DOORS = {
    "half a square along": ([[(5, 0), (5, 1.5)], [(5, 2.5), (5, 6)]], [(5, 1.5), (5, 2.5)]),
    "half a square both ways": ([[(5.5, 0), (5.5, 1.5)], [(5.5, 2.5), (5.5, 6)]], [(5.5, 1.5), (5.5, 2.5)]),
    "into a corridor that is off the grid too": (
        [[(5, 0), (5, 1.5), (8, 1.5), (8, 0)], [(5, 6), (5, 2.5), (8, 2.5), (8, 6)]],
        [(5, 1.5), (5, 2.5)],
    ),
    "narrow, between two rows": ([[(5, 0), (5, 1.7)], [(5, 2.3), (5, 6)]], [(5, 1.7), (5, 2.3)]),
    "of two narrow leaves": (WHOLE, [(5, 2), (5, 2.5)], [(5, 2.5), (5, 3)]),
    "drawn twice": (WHOLE, [(5, 2), (5, 3)], [(5.05, 3), (5.05, 2)]),
    "a little to one side of its wall": (WHOLE, [(5.15, 2), (5.15, 3)]),
    "on two rooms' walls": ([*WHOLE, [(5.1, 6), (5.1, 0)]], [(5.05, 2), (5.05, 3)]),
    "on a wall of many pieces": ([[(5 + step % 2 / 20, step / 5) for step in range(31)]], [(5, 2.1), (5, 2.9)]),
}


@pytest.mark.parametrize("kind", DOORS)
def test_an_awkward_door(kind):
    map = drawn(*DOORS[kind])
    assert leads_through(map, (0, 0), (9, 0))
    assert door_fitting.impassable(map) == []
    assert not any(grid_of(map).sight[(west, a), (9, b)] for west in range(4) for a in range(6) for b in range(6))


def test_a_window_on_a_wall_is_seen_through():
    grid = grid_of(drawn(WHOLE, window=[(5, 2), (5, 3)]))
    assert ([grid.sight[(4, row), (5, row)] for row in (1, 2)], (9, 0) in grid.distances[0, 0]) == ([0, 1], False)


def test_a_door_is_not_widened_into_the_rooms_beside_it():
    map = drawn([*WHOLE, [(5, 1.7), (10, 1.7)], [(5, 2.3), (10, 2.3)]], [(5, 1.7), (5, 2.3)])
    assert not any(leads_through(map, (0, 0), there) for there in ((9, 0), (9, 5)))
    assert door_fitting.impassable(map) == [(5, 2)]


def test_a_door_in_a_wall_at_any_angle():
    random = Random(4)
    for _ in range(80):
        turn, width = radians(random.choice([0, 45, -45, random.uniform(-45, 45)])), random.choice([0.6, 0.8, 1, 1.5])
        x, y = (random.choice([middle, middle + 0.5, middle + random.random()]) for middle in (4, 2))
        far, first, last, end = ((x + sin(turn) * step, y + cos(turn) * step) for step in (-20, 0, width, 20))
        map = drawn(random.choice([[[far, end]], [[far, first], [last, end]]]), [first, last])
        west, east = ((0, 5), (9, 0)) if turn > 0 else ((0, 0), (9, 5))
        assert leads_through(map, west, east), (first, last)


def test_numbers_as_text():
    assert (brought("map-numbers-as-text.dd2vtt").width, len(brought("map-numbers-as-text.dd2vtt").walls)) == (6, 2)
    quoted = json.dumps(json.loads(two_rooms(), parse_int=str, parse_float=str)).replace("false", '"false"')
    assert uvtt.read(quoted.encode()).map == uvtt.read(two_rooms()).map


@pytest.mark.parametrize(
    ("size", "why"),
    [
        ({"x": "six", "y": 5}, "“resolution.map_size.x” should be a number"),
        ({"x": "nan", "y": 5}, "“resolution.map_size.x” is out of range"),
        ({"x": 6}, "“resolution.map_size” has no “y”"),
    ],
)
def test_a_wrong_value_is_refused_in_plain_words(size, why):
    with pytest.raises(Malformed, match=why):
        uvtt.read(two_rooms(resolution={"map_size": size}))


def test_the_crowding_of_doors_is_limited(monkeypatch):
    monkeypatch.setattr(door_fitting, "MAX_CROWDING", 5)
    with pytest.raises(Malformed, match="around its doors"):
        uvtt.read(two_rooms())
