from itertools import product
from math import acos, degrees, hypot

import pytest

from rules.engine.geometry import DIRECTIONS, HEADINGS, direction, is_behind, squares_apart, touches

AROUND = [square for square in product(range(-7, 8), repeat=2) if any(square)]


def angle(facing, square):
    x, y = HEADINGS[facing]
    cosine = (x * square[0] + y * square[1]) / hypot(x, y) / hypot(*square)
    return round(degrees(acos(max(-1, min(1, cosine)))), 3)


def test_a_diagonal_counts_as_one():
    assert [squares_apart((2, 2), square) for square in [(2, 2), (3, 3), (0, 7), (-4, 1)]] == [0, 1, 5, 6]


def test_rows_grow_southward():
    assert [direction((5, 5), square) for square in [(5, 0), (9, 5), (1, 9)]] == ["N", "E", "SW"]


def test_a_direction_is_the_nearest_of_eight():
    assert all(angle(direction((0, 0), square), square) < 22.5 for square in AROUND)


@pytest.mark.parametrize("facing", DIRECTIONS)
def test_behind_is_135_degrees_or_more(facing):
    behind = [square for square in AROUND if is_behind((0, 0), facing, square)]
    assert behind == [square for square in AROUND if angle(facing, square) >= 135]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (((0, 2), (2, 0)), True),
        (((1, 1), (5, 0)), True),
        (((2, 2), (3, 3)), True),
        (((3, 3), (4, 4)), False),
        (((0, 1), (2, 3)), False),
        (((1.01, 1), (2, 0)), False),
    ],
    ids=["crossing", "an end on it", "end to end", "in line, apart", "parallel", "a near miss"],
)
def test_segments_touch(other, expected):
    assert touches((0, 0), (2, 2), *other) == touches(*other, (2, 2), (0, 0)) == expected
