from itertools import product
from random import Random

from msgspec.structs import replace

from rules.engine.geometry import centre, squares_apart, touches
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap, Ground, Wall
from rules.engine.memo import Memo


def test_steps_stay_on_the_map():
    assert grid_of(BattleMap(3, 3)).steps[0, 0] == {(1, 0): 1, (0, 1): 1, (1, 1): 1}


def test_the_end_of_a_wall_blocks_a_diagonal():
    grid = grid_of(BattleMap(3, 3, (Wall("w", (1, 0), (1, 1)),)))
    assert list(grid.steps[0, 0]) == [(0, 1)]
    assert grid.distances[1, 0][0, 0] == 3


def test_feet_and_sight_are_blocked_separately():
    window, curtain = Wall("a", (1, 0), (1, 1), blocks_sight=False), Wall("b", (2, 0), (2, 1), blocks_feet=False)
    grid = grid_of(BattleMap(3, 1, (window, curtain)))
    assert list(grid.steps[1, 0]) == [(2, 0)]
    assert (grid.sight[(1, 0), (0, 0)], grid.sight[(1, 0), (2, 0)]) == (True, False)


def test_opening_a_door_leaves_the_shut_grid_as_it_was():
    shut = grid_of(BattleMap(2, 1, (Wall("d", (1, 0), (1, 1), door=True),)))
    opened = shut.toggled("d")
    assert (opened.distances[0, 0], opened.sight[(0, 0), (1, 0)]) == ({(0, 0): 0, (1, 0): 1}, True)
    assert (shut.distances[0, 0], shut.sight[(0, 0), (1, 0)]) == ({(0, 0): 0}, False)
    assert opened.toggled("d") == shut


def test_difficult_ground_is_paid_for_on_entering():
    grid = grid_of(BattleMap(3, 1, ground=(Ground((2, 0), "difficult"),)))
    assert (grid.distances[2, 0][0, 0], grid.distances[0, 0][2, 0]) == (3, 2)


def test_the_index_of_walls_misses_none():
    random, squares = Random(1), list(product(range(13), repeat=2))
    walls = tuple(Wall(str(n), *random.sample(squares, 2)) for n in range(4))
    grid = grid_of(BattleMap(13, 13, walls))
    for _ in range(500):
        a, b = random.sample(squares, 2)
        is_clear = not any(touches(centre(a), centre(b), wall.start, wall.end) for wall in walls)
        assert grid.sight[a, b] == grid.sight[b, a] == is_clear


def test_a_memo_stays_within_its_room():
    memo = Memo(lambda number: number * 2, 3)
    assert [memo[number] for number in range(10)] == list(range(0, 20, 2))
    assert len(memo) <= 3


def test_steps_and_sight_agree_with_trying_every_wall_under_any_doors_and_fog():
    random, squares = Random(2), list(product(range(9), repeat=2))
    points = [(x / 2, y / 2) for x, y in product(range(19), repeat=2)]
    points += [(random.uniform(0, 9), random.uniform(0, 9)) for _ in range(200)]
    for _ in range(25):
        walls = tuple(Wall(str(n), *random.sample(points, 2), n != 0, n != 1, door=n % 2 == 0) for n in range(6))
        opened = frozenset(random.sample(["0", "2", "4"], 1))
        grid = grid_of(BattleMap(9, 9, walls, fog=((random.randrange(9), 2, 5),)), opened)
        for a in squares:
            around = [b for b in squares if squares_apart(a, b) == 1]
            for b in {*around, *random.sample(squares, 2)} - {a}:
                met = [wall for wall in walls if touches(centre(a), centre(b), wall.start, wall.end)]
                shut, is_alike = [wall for wall in met if wall.id not in opened], (a in grid.fog) == (b in grid.fog)
                assert grid.sight[a, b] == (is_alike and not any(wall.blocks_sight for wall in shut))
                assert (b in grid.steps[a]) == (b in around and is_alike and not any(wall.blocks_feet for wall in shut))


def test_doors_and_fog_share_what_is_known_of_the_walls():
    map = BattleMap(4, 1, (Wall("d", (1, 0), (1, 1), door=True),))
    shut, misty = grid_of(map), grid_of(replace(map, fog=((0, 3, 3),)))
    assert shut.layout is shut.toggled("d").layout is misty.layout
    assert [misty.doors_beside[x, 0] for x in range(3)] == [map.walls, map.walls, ()]
