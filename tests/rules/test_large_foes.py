"""Foes who fill several squares."""

from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from rules.common.battlefield import feet_between
from rules.common.checking.effects import Push
from rules.common.moving.approach import approach
from rules.common.moving.doors import door_objection
from rules.common.moving.walkable import WalkableArea, make_room, resize
from rules.common.placement import free_square
from rules.common.refereeing.arrivals import CallWave
from rules.common.refereeing.field_rulings import Place, ToggleDoor
from rules.common.setup import ON_CALL, Setup
from rules.common.spacing import are_opposite, cover_from, is_in_rear_of, squares_around, squares_of
from rules.engine.errors import Illegal
from rules.engine.forecast_table import ForecastTable
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap, Ground, Wall
from rules.mastery.combat.movement import EndMove
from rules.registry import SYSTEMS
from tests.rules.playing import answer_at_random, follow_suggestion, pauses
from tests.rules.samples import SAMPLES
from tests.rules.steel_age.helpers import FIELD, SYSTEM, foe, hero

SEEDS = 2
WITH_MAPS = [id for id, system in SYSTEMS.items() if system.has_map]


def troll(at, size=2):
    return replace(foe("Troll", at), size=size)


def board_of(*entrants, map=FIELD):
    board = SYSTEM.muster(Setup(SYSTEM.id, map, entrants))
    return board, *board.fighters.values()


def parted(gap, doors=False):
    """A wall between columns 4 and 5, with a gap that many squares wide from row 2 down."""
    leaves = [Wall(f"leaf{row}", (5, row), (5, row + 1), door=True) for row in range(2, 2 + gap) if doors]
    return BattleMap(12, 8, (Wall("north", (5, 0), (5, 2)), Wall("south", (5, 2 + gap), (5, 8)), *leaves))


def run(step, board):
    step.run(board, ForecastTable(board, Random(0)))


def test_it_is_measured_and_engaged_from_its_nearest_square():
    board, big, near, far = board_of(troll((3, 3), 3), hero("Ada", (6, 6)), hero("Bo", (9, 4)))
    assert (feet_between(big, near), feet_between(far, big)) == (5, 20)
    assert (board.adjacent_hostiles(big), board.adjacent_hostiles(near)) == ([near], [big])
    assert len(squares_around(board.grid, big)) == 16
    assert set(WalkableArea(board, far, 9).ways()).isdisjoint(big.squares)


def test_a_move_halts_beside_any_of_its_squares():
    board, _, ada = board_of(troll((3, 3)), hero("Ada", (7, 4)))
    assert "stops at F5" in WalkableArea(board, ada, 6, halts=True).objection([(6, 4), (5, 4), (5, 5)])


def test_its_rear_is_the_row_behind_it_and_its_flanks_are_opposite_sides():
    board, big, ada, bo = board_of(troll((3, 3)), hero("Ada"), hero("Bo", (5, 4)))
    around = sorted(squares_around(board.grid, big))
    assert [at for at in around if is_in_rear_of(big, "N", replace(ada, at=at))] == [(2, 5), (3, 5), (4, 5), (5, 5)]
    assert [at for at in around if are_opposite(bo, big, replace(ada, at=at))] == [(2, 3), (2, 4)]


def test_it_is_seen_by_any_square_and_has_cover_only_if_its_whole_side_has():
    board, big, ada = board_of(troll((5, 1)), hero("Ada", (0, 2)), map=parted(1))
    assert not board.grid.sight[ada.at, big.at]
    assert board.can_see(ada, big)
    for rows, cover in ([3], 0), ([3, 4], 1):
        map = BattleMap(12, 8, (), tuple(Ground((5, row), cover=1) for row in rows))
        board, big, ada = board_of(troll((6, 3)), hero("Ada", (0, 3)), map=map)
        assert cover_from(board.grid, ada, big) == cover


@pytest.mark.parametrize(("gap", "size", "passes"), [(1, 2, False), (2, 2, True), (2, 3, False), (4, 4, True)])
def test_it_passes_only_a_gap_as_wide_as_itself(gap, size, passes):
    board, big = board_of(troll((0, 0), size), map=parted(gap))
    assert any(x + size > 5 for x, _ in WalkableArea(board, big, 20).ways()) == passes


def test_any_difficult_square_under_it_slows_it():
    board, big = board_of(troll((0, 0)), map=BattleMap(8, 2, (), (Ground((2, 1), "difficult"),)))
    assert WalkableArea(board, big, 9).cost([(1, 0), (2, 0), (3, 0)]) == 5


def test_it_comes_to_the_mouth_of_a_gap_that_it_cannot_pass():
    board, big, ada = board_of(troll((0, 6)), hero("Ada", (10, 2)), map=parted(1))
    big.at = approach(WalkableArea(board, big, 9), [ada]).to
    assert (4, 2) in big.squares
    assert approach(WalkableArea(board, big, 9), [ada]) is None


def test_it_opens_both_leaves_of_a_door_and_neither_shuts_on_it():
    board, big, ada = board_of(troll((3, 2)), hero("Ada", (10, 2)), map=parted(2, doors=True))
    for _ in range(2):
        board.grid = board.grid.toggled(approach(WalkableArea(board, big, 1), [ada]).id)
    big.at = approach(WalkableArea(board, big, 1), [ada]).to
    assert big.at == (4, 2)
    assert door_objection(board, big, "leaf3") == "Someone is in the doorway."
    with pytest.raises(Illegal, match="Troll is in the doorway"):
        run(ToggleDoor("leaf2"), board)


def test_a_push_stops_where_any_of_its_squares_is_blocked():
    board, big, ada, _ = board_of(troll((3, 3)), hero("Ada", (2, 4)), hero("Bo", (7, 4)))
    run(Push(big.id, ada.id, 4), board)
    assert big.at == (5, 3)


@pytest.mark.parametrize(("square", "why"), [("E6", "a wall"), ("L1", "the map ends"), ("A5", "B6 is taken")])
def test_the_gm_cannot_put_it_where_it_does_not_fit(square, why):
    board, big, _ = board_of(troll((0, 0)), hero("Ada", (1, 5)), map=parted(1))
    with pytest.raises(Illegal, match=why):
        run(Place(big.id, square), board)


def test_the_smaller_give_way_where_there_is_no_other_room():
    board, big, ada = board_of(troll((0, 0), 1), hero("Ada", (1, 1)), map=BattleMap(3, 3))
    resize(board, big, 2)
    assert ada.at not in big.squares
    assert board.are_adjacent(ada, big)
    big.size = 4
    with pytest.raises(Illegal, match="no room there for 4 × 4"):
        make_room(board, big)


def test_one_that_starts_across_a_wall_steps_clear_and_a_wave_with_no_room_waits():
    board, big = board_of(troll((4, 5)), map=parted(1))
    assert big.at == (3, 5)
    board, _ = board_of(hero("Ada"), replace(troll((0, 0), 4), wave=2), map=BattleMap(3, 9))
    run(CallWave((board.reserves[0].id,)), board)
    assert (len(board.fighters), [one.wave for one in board.reserves]) == (1, [ON_CALL])


def with_large_foes(setup, random):
    placed, grid = [], grid_of(setup.map)
    for one in setup.entrants:
        size = random.randint(1, 3) if one.side == "foes" else 1
        placed.append(replace(one, size=size, at=free_square(grid, one.at, squares_of(placed), size)))
    return replace(setup, entrants=tuple(placed))


def check_standing(board):
    up = [one for one in board.fighters.values() if one.is_up]
    assert all(board.grid.for_size[one.size].fits[one.at] for one in up)
    assert all(feet_between(*pair) for pair in combinations(up, 2) if pair[0].size > 1 or pair[1].size > 1)


@pytest.mark.parametrize("system", WITH_MAPS)
def test_in_whole_fights_nobody_overlaps_it_and_it_lies_across_no_wall(system):
    for seed in range(SEEDS):
        random = Random(seed)
        live = SAMPLES[system].rules.play(with_large_foes(SAMPLES[system].setup(random), random), random)
        for _ in pauses(live):
            # A walk may be held up while it passes an ally.
            if not any(isinstance(step, EndMove) for step in live.fight.agenda):
                check_standing(live.board)
            if live.board.round < 3 and seed % 2:
                answer_at_random(live, live.prompts[0], random)
            else:
                follow_suggestion(live, live.prompts[0])
