from itertools import pairwise, product
from math import cos, dist, sin, tau
from random import Random

import pytest
from msgspec.structs import replace

from rules.engine import explored, shapes
from rules.engine.areas import NOWHERE, area_of, fog_area, whole_map
from rules.engine.explored import ground, open_doors, remember
from rules.engine.geometry import centre, touches
from rules.engine.grid import grid_of
from rules.engine.lights import Light, Lighting
from rules.engine.maps import BattleMap, Wall
from rules.engine.seen_walls import walls_in
from rules.engine.shapes import WHOLE
from rules.engine.sight import SIGHT_RANGE, Eye, View, lit_by, sees, with_carried

DAY, DARK = Lighting(), Lighting(is_dark=True)
DOOR = Wall("door", (10, 3), (10, 4), door=True)
PARTITION = Wall("north", (10, 0), (10, 3)), DOOR, Wall("south", (10, 4), (10, 8))
BEHIND = Wall("behind", (10, 6), (20, 6))
ROOMS = BattleMap(20, 8, (*PARTITION, BEHIND))
SHUT, OPEN = grid_of(ROOMS), grid_of(ROOMS, frozenset(["door"]))


def view(grid, *squares, lighting=DAY, sees_in_dark=False):
    return View(grid, lighting, [Eye(at, sees_in_dark) for at in squares])


def lines(map, area):
    return {(wall.start, wall.end) for walls in walls_in(map, area).values() for wall in walls}


def cluttered(random):
    """Walls that cross and meet at any angle, or on the grid's lines, with doors and windows among them."""
    walls, places = [], random.choice([0, 3])
    for number in range(40):
        x, y = random.uniform(0, 24), random.uniform(0, 17)
        ends = [(x, y), (x + random.uniform(-4, 4), y + random.uniform(-4, 4))]
        start, end = ((round(x, places), round(y, places)) for x, y in ends)
        walls.append(Wall(f"w{number}", start, end, blocks_sight=number % 7 > 0, door=number % 5 == 0))
    return grid_of(BattleMap(24, 17, tuple(walls)), frozenset(["w5", "w10", "w15"]))


def is_on_the_edge(area, square):
    x, y = centre(square)
    return len({area.holds_point((x + 0.03 * cos(tau * n / 8), y + 0.03 * sin(tau * n / 8))) for n in range(8)}) > 1


@pytest.mark.parametrize("seed", range(16))
def test_what_is_drawn_agrees_with_the_rules_square_by_square(seed):
    random = Random(seed)
    grid, squares = cluttered(random), list(product(range(24), range(17)))
    fixed = tuple(Light((random.uniform(0, 24), random.uniform(0, 17)), random.uniform(1, 6)) for _ in range(4))
    eyes = random.sample(squares, 2)
    lighting = with_carried(Lighting(seed % 2 == 1, fixed), [(eyes[0], 4)])
    seen = view(grid, *eyes, lighting=lighting)
    if not lighting.is_dark:
        assert all(seen.sees(at) == any(grid.sight[eye, at] for eye in eyes) for at in squares)
    differing = [at for at in squares if seen.sees(at) != seen.area.holds(at)]
    # A line that only touches a wall is blocked, and its shadow has no width.
    grazed = [at for at in differing if not seen.sees(at) and any(grazes(grid, eye, at) for eye in eyes)]
    assert [at for at in differing if at not in grazed and not is_on_the_edge(seen.area, at)] == []
    assert seen.area.squares == {at for at in squares if seen.area.holds_point(centre(at))}


def grazes(grid, a, b):
    """Whether the line is blocked only by walls' very ends, or by a wall through the middle of `b`."""
    met = [wall for wall in grid.walls_between(a, b) if wall.blocks_sight]
    return met and all(
        touches(centre(a), centre(b), wall.start, wall.start)
        or touches(centre(a), centre(b), wall.end, wall.end)
        or touches(wall.start, wall.end, centre(b), centre(b))
        for wall in met
    )


@pytest.mark.parametrize("seed", [*range(6), 159])
def test_walls_are_shown_wherever_the_area_is_and_nowhere_else(seed):
    random = Random(seed)
    grid = cluttered(random)
    area = view(grid, (random.randrange(24), random.randrange(17)), (12, 8)).area
    shown = [wall for walls in walls_in(grid.map, area).values() for wall in walls]
    near = area_of(
        [
            ring
            for (column, row), shape in area.tiles.items()
            for ring in shapes.moved(shapes.grown(shape, shapes.UNIT // 20), column * shapes.SPAN, row * shapes.SPAN)
        ]
    )
    for wall in shown:
        assert wall.door or all(near.holds_point(along(wall, share)) for share in (0.1, 0.5, 0.9) if inside(wall))
    for wall, share in product(grid.map.walls, (0.2, 0.5, 0.8)):
        shares = [share + step / (dist(wall.start, wall.end) or 1) for step in (-0.05, 0, 0.05)]
        if dist(wall.start, wall.end) > 0.5 and all(area.holds_point(along(wall, one)) for one in shares):
            point = along(wall, share)
            assert any(dist(one.start, point) + dist(point, one.end) < dist(one.start, one.end) + 0.01 for one in shown)


def along(wall, share):
    return tuple(start + (end - start) * share for start, end in zip(wall.start, wall.end, strict=True))


def inside(wall):
    return min(*wall.start, *wall.end) >= 0


def test_a_seen_wall_shows_but_nothing_behind_it():
    area = view(SHUT, (4, 4)).area
    assert area == whole_map(10, 8)
    assert lines(ROOMS, area) == {(wall.start, wall.end) for wall in PARTITION}


def test_a_window_is_seen_through_and_shown():
    window = Wall("window", (10, 3), (10, 4), blocks_sight=False)
    map = replace(ROOMS, walls=(PARTITION[0], window, PARTITION[2]))
    area = view(grid_of(map), (8, 3)).area
    assert (area.holds((15, 3)), area.holds((11, 6))) == (True, False)
    assert replace(window, id="") in walls_in(map, area)[1, 0]


def test_no_joint_marks_where_a_slanting_wall_has_a_secret_door():
    points = [(round(x, 3), round(1 + x * 7 / 9, 3)) for x in (0, 3.217, 4.1, 9)]
    whole = BattleMap(9, 9, (Wall("a", points[0], points[-1]),))
    parts = BattleMap(9, 9, tuple(Wall(str(ends), *ends) for ends in pairwise(points)))
    areas = [view(grid_of(map), (6, 1)).area for map in (whole, parts)]
    assert areas[0] == areas[1]


def test_sight_has_a_range():
    grid = grid_of(BattleMap(100, 3))
    seen = view(grid, (0, 1))
    for square, is_seen in (((SIGHT_RANGE, 1), True), ((SIGHT_RANGE + 1, 1), False)):
        assert seen.sees(square) == seen.area.holds(square) == is_seen


def test_in_the_dark_only_what_is_near_or_lit_is_seen():
    near = set(product((3, 4, 5), repeat=2))
    assert view(SHUT, (4, 4), lighting=DARK).area.squares == near
    lamp = Lighting(True, (Light((0.5, 0.5), 1),))
    assert view(SHUT, (4, 4), lighting=lamp).area.squares == near | {(0, 0), (1, 0), (0, 1)}
    assert view(SHUT, (4, 4), lighting=DARK, sees_in_dark=True).area == whole_map(10, 8)
    torch = with_carried(DARK, [((4, 4), 2)])
    assert (sees(SHUT, torch, (9, 0), (4, 4)), sees(SHUT, torch, (4, 4), (9, 0))) == (True, False)


def test_a_light_behind_a_slanting_wall_leaves_no_trace_until_the_door_opens():
    map = BattleMap(20, 9, (Wall("door", (7.3, 0), (12.9, 9), door=True),))
    lamp = Lighting(True, (Light((13.2, 4.1), 6),))
    assert view(grid_of(map), (1, 4), lighting=lamp).area == view(grid_of(map), (1, 4), lighting=DARK).area
    assert view(grid_of(map).toggled("door"), (1, 4), lighting=lamp).sees((9, 4))
    assert lit_by(grid_of(map), Light((3, 3), 0)) == NOWHERE


def test_painted_fog_is_never_seen_even_from_within():
    grid = grid_of(replace(ROOMS, fog=((2, 3, 12), (3, 3, 3))))
    assert view(grid, (0, 0)).area.squares == whole_map(10, 8).squares - grid.fog
    assert fog_area(grid.map.fog).squares == grid.fog
    assert (view(grid, (4, 2)).area, view(grid, (4, 2)).sees((5, 2))) == (NOWHERE, False)


def test_a_door_shut_across_someone_shows_them_neither_side():
    grid = grid_of(BattleMap(5, 5, (Wall("door", (2.5, 0), (2.5, 5), door=True),)))
    assert view(grid, (2, 2)).area == NOWHERE


def test_a_door_is_remembered_as_it_was_last_seen():
    memory = remember({}, view(SHUT, (9, 3)))
    assert open_doors(remember(memory, view(OPEN, (15, 7)))) == set()
    memory = remember(memory, view(OPEN, (9, 3)))
    assert open_doors(remember(memory, view(SHUT, (15, 7)))) == {"door"}
    assert open_doors(remember(memory, view(SHUT, (15, 2)))) == set()


def test_pacing_about_adds_nothing_to_the_memory():
    grid, memory = cluttered(Random(1)), {}
    views = [view(grid, at) for at in product(range(0, 24, 3), range(0, 17, 3))]
    for one in views:
        memory = remember(memory, one)
    assert ground(memory).squares >= {
        at for one in views for at in one.area.squares if not is_on_the_edge(one.area, at)
    }
    assert remember(memory, *views[::-1]) == remember(memory, views[7]) == memory
    assert sum(map(len, memory.values())) < 2000


def test_a_tile_seen_from_both_sides_of_its_wall_is_whole():
    grid = grid_of(BattleMap(10, 10, (Wall("a", (0, 2.137), (10, 7.771)),)))
    assert remember(remember({}, view(grid, (9, 0))), view(grid, (0, 9))) == {"0,0": WHOLE}


def test_a_tile_with_too_much_detail_forgets_some_and_gains_nothing(monkeypatch):
    monkeypatch.setattr(explored, "MAX_VERTICES", 30)
    posts = [Wall(f"{x} {y}", (x + 0.1, y + 0.1), (x + 0.3, y + 0.2)) for x, y in product(range(1, 9, 2), repeat=2)]
    first, second = (view(grid_of(BattleMap(10, 10, tuple(posts))), at) for at in ((4, 4), (6, 2)))
    memory = remember(remember({}, first), second)
    assert 0 < len(memory["0,0"]) <= 4 * 30
    assert ground(memory) - (first.area | second.area) == NOWHERE
