"""A large map is sent a tile at a time, and no tile tells of what is under the fog."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from campaigns.live.patches import patch
from encounters.map_editing import stroke
from play.maps import ground
from play.maps.seen import outside_fog
from rules.common.brushes import DIFFICULT, LOW_COVER
from rules.engine import fog
from rules.engine.maps import BattleMap, Wall
from tests.benchmarks.big_maps import caverns


@pytest.fixture(scope="module")
def map():
    return stroke(stroke(caverns(), DIFFICULT, (0, 0), (99, 30)), LOW_COVER, (0, 20), (99, 40))


def as_seen(map, opened=frozenset()):
    return ground.draw_seen(map, outside_fog(map, opened))


def pushed(before, after):
    return len(json.dumps(patch(before, after)))


def test_a_square_of_fog_or_a_door_sends_little(map):
    whole = as_seen(map)
    assert len(whole) > 400_000
    assert pushed(whole, as_seen(fog.with_fog(map, [(30, 22)]))) < 20_000
    assert pushed(whole, as_seen(map, {"w1"})) < 500


@pytest.mark.parametrize("tool", ["wall", "erase", "retype"])
def test_a_stroke_sends_little_and_leaves_other_walls_their_ids(map, tool):
    changed = stroke(map, tool, (20, 22), (23, 22))
    assert 0 < len(set(changed.walls) ^ set(map.walls)) < 60
    assert len({wall.id for wall in changed.walls}) == len(changed.walls)
    assert pushed(ground.draw(map), ground.draw(changed)) < 25_000


def test_a_stroke_that_changes_nothing_gives_the_same_map(map):
    drawn = stroke(map, "wall", (72, 72), (75, 72))
    assert stroke(drawn, "wall", (72, 72), (75, 72)) == drawn == stroke(drawn, "erase", (72.1, 73.5), (72.9, 73.6))


def test_a_wall_that_runs_on_under_the_fog_looks_like_one_that_ends_there():
    east = fog.stroke(BattleMap(40, 30), "fog-squares", (13, 0), (39, 29))
    short, long = Wall("a", (2, 3.2), (13, 3.2)), Wall("b", (2, 3.2), (35, 3.2))
    hidden = Wall("c", (25, 25), (26, 25), door=True), Wall("d", (15, 1), (15, 20))
    assert as_seen(replace(east, walls=(short,))) == as_seen(replace(east, walls=(*hidden, long)), {"c"})


def test_what_is_seen_does_not_depend_on_the_fog_that_came_before():
    random = Random(1)
    ends = [(random.uniform(0, 30), random.uniform(0, 30)) for _ in range(120)]
    map = BattleMap(30, 30, tuple(Wall(f"w{n}", *ends[n * 2 : n * 2 + 2]) for n in range(30)))
    for number in range(12):
        map = fog.stroke(map, "lift-squares" if number % 2 else "fog-squares", *random.sample(ends, 2))
        # One more wall, far off the map, makes it a map of which nothing is remembered.
        afresh = replace(map, walls=(*map.walls, Wall(f"off{number}", (500, 500), (501, 500))))
        assert as_seen(map) == as_seen(afresh)
