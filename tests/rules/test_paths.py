from itertools import product
from random import Random

from rules.common.moving.paths import path_toward
from rules.common.moving.walkable import WalkableArea
from rules.common.setup import Setup
from rules.engine.maps import BattleMap, Ground, Wall
from tests.rules.steel_age.helpers import SYSTEM, foe, hero

ROOM = BattleMap(7, 4, (Wall("gate", (3, 0), (3, 3), door=True),), (Ground((2, 3), "difficult"),))


def test_a_remembered_way_is_the_one_that_would_be_found_afresh():
    entrants = hero("Ada", (0, 1)), hero("Bo", (1, 1)), foe("Ulf", (6, 1)), foe("Orm", (1, 2))
    board, random = SYSTEM.muster(Setup(SYSTEM.id, ROOM, entrants)), Random(1)
    ada, bo, ulf, orm = board.fighters.values()
    grids = board.grid, board.grid.toggled("gate")
    places = [(1, 1), (2, 3)], [(1, 2), (3, 3)]
    cases = list(product(*places, (3, 6), *[(False, True)] * 4, grids, (0, 4), (ulf, orm)))
    random.shuffle(cases)

    def way(friend, enemy, allowance, halts, leaving, flat, wary, grid, until_seen, goal):
        bo.at, orm.at = friend, enemy
        area = WalkableArea(board, ada, allowance, halts, leaving, flat)
        if wary:
            area.avoid([(1, 0), (2, 1)])
        return path_toward(area, goal, grid, until_seen)

    remembered = [way(*case) for case in cases]
    assert len(set(remembered)) > 10
    for case, path in zip(cases, remembered, strict=True):
        board.grid.routes.clear()
        assert way(*case) == path


def test_a_way_remembered_for_the_near_part_of_a_crowd_holds_wherever_the_rest_stand():
    entrants = hero("Ada", (0, 1)), hero("Bo", (1, 1)), foe("Ulf", (6, 1)), foe("Orm", (1, 2))
    board, random = SYSTEM.muster(Setup(SYSTEM.id, BattleMap(7, 4), entrants)), Random(1)
    ada, bo, ulf, orm = board.fighters.values()
    squares = sorted(set(product(range(7), range(4))) - {ada.at, ulf.at})
    cases = [(*random.sample(squares, 2), random.randint(1, 3)) for _ in range(600)]

    def way(friend, enemy, allowance):
        bo.at, orm.at = friend, enemy
        return path_toward(WalkableArea(board, ada, allowance, halts=True), ulf)

    for case, path in zip(cases, [way(*case) for case in cases], strict=True):
        board.grid.routes.clear()
        assert way(*case) == path
