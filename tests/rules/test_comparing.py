"""Two set-ups with the same dice, and the test of their difference."""

from collections import Counter

import pytest
from msgspec.structs import replace

from rules.common import forecast
from rules.common.combat import Fate
from rules.common.forecast import SimulatedFight
from rules.common.forecast_stats import Difference, ForecastStats
from rules.engine.bag import Bag, Token
from rules.engine.dice import Dice
from rules.engine.odds import chances
from rules.engine.pool import Pool
from rules.engine.rolls import Roll
from rules.engine.shared_dice import SharedDiceTable
from tests.rules.steel_age.helpers import SYSTEM

BLOW = Roll("ann", "blow", "Blow", Dice(10, 20), against="bob")


def test_a_roll_falls_alike_whatever_else_has_been_rolled():
    quiet, busy = SharedDiceTable(None, 7), SharedDiceTable(None, 7)
    others = [replace(BLOW, owner="cy"), replace(BLOW, purpose="dodge"), replace(BLOW, against="cy")]
    blows = []
    for _ in range(3):
        blows += [rolled.faces for rolled in busy.roll(*others, BLOW)]
        assert quiet.roll(BLOW)[0].faces == blows[-1]
    assert len({*blows, SharedDiceTable(None, 8).roll(BLOW)[0].faces}) == 13


@pytest.mark.parametrize("source", [Dice(2, 6), Pool((4, 6), explodes=1), Bag(2, tuple(map(Token, range(6))))], ids=str)
def test_shared_dice_are_fair(source):
    roll, table = replace(BLOW, source=source), SharedDiceTable(None, 1)
    seen = Counter(rolled.total for rolled in table.roll(*[roll] * 10_000))
    exact = {total: float(chance) for total, chance in chances(lambda rolled: rolled.total, roll).items()}
    assert {total: seen[total] / 10_000 for total in exact} == pytest.approx(exact, abs=0.012)


def test_with_a_foe_fewer_shared_dice_leave_fewer_pairs_to_luck():
    setup = SYSTEM.demo()[1]
    setups = setup, replace(setup, entrants=setup.entrants[:-1])

    def won_only_against_more(shares_dice):
        ours, theirs = (
            ForecastStats(list(forecast.play(SYSTEM, SYSTEM.begin(one), 1, range(200), shares_dice)), {})
            for one in setups
        )
        return ours.differences(theirs)["Victory"].fewer

    assert won_only_against_more(True) * 2 < won_only_against_more(False)


def test_differences_count_the_pairs_that_disagree():
    def summed(*outcomes):
        fates = {"ann": Fate(False, False, 0)}
        return ForecastStats([SimulatedFight(0, outcome, 1, fates) for outcome in outcomes], {"ann": "Ann"})

    found = summed("party", "party", "party", "foes", "foes").differences(
        summed("party", "foes", None, "party", "foes")
    )
    assert (found["Victory"], found["Victory"].points) == ((1, 2, 5), "−20")
    assert (found["Any death"], found["Any death"].points) == ((0, 0, 5), "0")


@pytest.mark.parametrize(
    ("more", "fewer", "early", "finally_"),
    [(0, 0, False, False), (5, 0, False, False), (0, 6, False, True), (12, 0, True, True), (60, 40, False, False)],
)
def test_what_is_beyond_chance(more, fewer, early, finally_):
    difference = Difference(more, fewer, 1000)
    assert (difference.is_beyond_chance(is_final=False), difference.is_beyond_chance()) == (early, finally_)


def test_looking_after_every_pair_cries_wolf_at_most_one_time_in_twenty():
    """Exactly, over every way in which up to 150 pairs can disagree by luck."""
    quiet, alarmed, worst = {0: 1.0}, 0.0, 0.0
    for tosses in range(1, 151):
        reached = {more: (quiet.get(more, 0) + quiet.get(more - 1, 0)) / 2 for more in range(tosses + 1)}
        so_far = {more: Difference(more, tosses - more, 1000) for more in reached}
        quiet = {more: chance for more, chance in reached.items() if not so_far[more].is_beyond_chance(is_final=False)}
        alarmed += sum(reached.values()) - sum(quiet.values())
        worst = max(worst, alarmed + sum(chance for more, chance in quiet.items() if so_far[more].is_beyond_chance()))
    assert 0.04 < worst <= 0.05
