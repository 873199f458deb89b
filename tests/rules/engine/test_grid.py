from itertools import product
from random import Random

from rules.engine.geometry import centre, touches
from rules.engine.grid import Memo, grid_of
from rules.engine.maps import BattleMap, Ground, Wall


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
