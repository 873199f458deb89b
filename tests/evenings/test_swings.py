"""The search for a turning point, against chances that are known."""

from collections import Counter
from random import Random

import pytest

from evenings.recaps import swings
from evenings.recaps.swings import find_swing


def noisy(true_chance, seed, spent=None):
    """A forecast of a fight whose chance, once so many rolls are made, is known. It has a real one's noise."""

    def chance(moment, runs_seed, runs):
        if spent is not None:
            spent[moment, runs_seed] = max(spent[moment, runs_seed], runs)
        share = true_chance(moment.roll + moment.is_after)
        random = Random(f"{seed}/{moment}/{runs_seed}/{runs}")
        return min(1, max(0, random.gauss(share, (share * (1 - share) / runs) ** 0.5)))

    return chance


@pytest.mark.parametrize("level", [0.5, 0.97, 1])
def test_noise_alone_makes_no_turning_point(level):
    assert not any(find_swing(48, noisy(lambda made: level, seed), lambda roll: True) for seed in range(60))


@pytest.mark.parametrize("count", [1, 30, 700, swings.MOST_ROLLS])
def test_a_planted_swing_is_found_within_the_stated_cost(count):
    for seed in range(10):
        planted, spent = Random(seed).randrange(count), Counter()
        chance = noisy(lambda made, planted=planted: 0.3 if made <= planted else 0.8, seed, spent)
        swing = find_swing(count, chance, lambda roll: True)
        assert (swing.roll, swing.before, swing.after) == (planted, pytest.approx(0.3, 0.2), pytest.approx(0.8, 0.1))
        assert spent.total() <= swings.MOST_RUNS <= 25_000


def test_a_swing_that_is_no_roll_is_passed_over_for_the_largest_that_is():
    chance = noisy(lambda made: 0.9 if made <= 5 else 0.2 if made <= 9 else 0.55, 1)
    assert find_swing(20, chance, lambda roll: roll != 5).roll == 9
