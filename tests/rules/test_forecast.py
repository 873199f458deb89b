from itertools import pairwise
from math import comb
from random import Random

import pytest
from msgspec.structs import replace

from rules.common import forecast
from rules.common.combat import Fate
from rules.common.forecast import ROUND_LIMIT, SimulatedFight
from rules.common.forecast_stats import ForecastStats, Proportion
from rules.common.setup import Setup
from tests.rules.samples import catalogue_fight
from tests.rules.steel_age.helpers import FIELD, SYSTEM, foe, hero, parted


def played(entrants, fights, map=FIELD, seed=1):
    return list(forecast.play(SYSTEM, SYSTEM.begin(Setup(SYSTEM.id, map, tuple(entrants))), seed, range(fights)))


def fight(number=0, outcome="party", fell=False, died=False, loss=0, rounds=3):
    return SimulatedFight(number, outcome, rounds, {"ann": Fate(fell, died, loss), "ally": Fate(True, True, 9)})


def summed(*fights):
    return ForecastStats(fights, {"ann": "Ann"})


@pytest.mark.parametrize("a_side", [1, 3])
def test_a_mirrored_fight_comes_out_even(a_side):
    """The rules favour a side in two ways, and both are taken out.

    Only foes check morale, so they are Committed, and as that has a price, so is the party. Ties in the Opening
    Order go to foes, so it is dealt without ties, and each deal is played again with the sides' places exchanged.
    """
    random, outcomes = Random(1), []
    for deal in range(40):
        totals = random.sample(range(2, 13), 2 * a_side)
        for seed, (ours, theirs) in enumerate([(0, 1), (1, 0)], 2 * deal):
            ends = [((7, 4 + n), "E") for n in range(a_side)], [((12, 4 + n), "W") for n in range(a_side)]
            party = [hero(f"H{n}", at, facing=facing, committed=True) for n, (at, facing) in enumerate(ends[ours])]
            foes = [foe(f"F{n}", at, facing=facing, committed=True) for n, (at, facing) in enumerate(ends[theirs])]
            start = SYSTEM.begin(Setup(SYSTEM.id, FIELD, (*party, *foes)))
            for fighter, total in zip(start.board.fighters.values(), totals[ours::2] + totals[theirs::2], strict=True):
                fighter.order = total
            outcomes += [one.outcome for one in forecast.play(SYSTEM, start, seed, range(8))]
    won, lost = outcomes.count("party"), outcomes.count("foes")
    assert won + lost > 600
    # Three standard errors, so that a harmless change to the order of the dice seldom fails it.
    assert abs(won - lost) < 3 * (won + lost) ** 0.5


def test_more_foes_never_help_the_party_beyond_chance():
    party = [hero(f"H{n}", (7, 5 + n), facing="E", skills={"melee": "trained"}) for n in range(2)]
    foes = [foe(f"F{n}", (12, 3 + n), facing="W") for n in range(5)]
    each = [ForecastStats(played(party + foes[:count], 150, seed=count), {}) for count in range(1, 6)]
    for fewer, more in pairwise(each):
        assert more.victory.value <= fewer.victory.value or not fewer.differences(more)["Victory"].is_beyond_chance()
    assert each[0].victory.value > each[-1].victory.value + 0.5


def test_a_fight_that_cannot_end_is_counted_and_is_no_victory():
    figures = ForecastStats(played([hero("Ann"), foe("Bob", (9, 9))], 3, parted()), {"Ann": "Ann"})
    assert (figures.unfinished, figures.mean_rounds, figures.victory) == (3, ROUND_LIMIT, (0, 3))


def test_watching_it_stops_at_the_same_limit():
    start = SYSTEM.begin(Setup(SYSTEM.id, parted(), (hero("Ann"), foe("Bob", (9, 9)))))
    lines = [event.for_gm.text for event in forecast.narrate(SYSTEM, start, parted(), 1, 0, 10**6)]
    assert sum(line.startswith("Round ") for line in lines) == ROUND_LIMIT


def test_a_wave_is_waited_for():
    fights = played([hero("Ann"), replace(foe("Bob", (1, 0)), wave=6)], 10)
    assert min(one.rounds for one in fights) >= 6


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_watched_fight_is_the_one_that_was_counted(seed):
    setup = catalogue_fight(SYSTEM, Random(seed))
    start = SYSTEM.begin(setup)
    verdicts = {"party": "The party has won.", "foes": "The foes have won.", "draw": "The fight ends with no victor."}
    for counted in forecast.play(SYSTEM, start, seed, range(2)):
        lines = [event.for_gm.text for event in forecast.narrate(SYSTEM, start, setup.map, seed, counted.number, 10**6)]
        assert [line for line in lines if line.startswith("Round ")][-1] == f"Round {counted.rounds}"
        assert [outcome for outcome, line in verdicts.items() if line in lines] == [counted.outcome] * bool(
            counted.outcome
        )


def test_a_fight_is_the_same_whatever_was_played_before_it():
    start = SYSTEM.begin(catalogue_fight(SYSTEM, Random(1)))
    assert list(forecast.play(SYSTEM, start, 1, range(8)))[5:] == list(forecast.play(SYSTEM, start, 1, range(5, 8)))


@pytest.mark.parametrize(
    ("share", "interval", "span"),
    [
        (Proportion(81, 263), (0.2553, 0.3662), "25–37%"),
        (Proportion(0, 20), (0, 0.1611), "0–17%"),
        (Proportion(1000, 1000), (0.9962, 1), "99–100%"),
    ],
)
def test_intervals_are_wilsons_and_are_rounded_outward(share, interval, span):
    assert share.interval == pytest.approx(interval, abs=1e-4)
    assert share.span == span


def chances(truth, fights):
    return {Proportion(n, fights): comb(fights, n) * truth**n * (1 - truth) ** (fights - n) for n in range(fights + 1)}


@pytest.mark.parametrize("truth", [0.05, 0.5, 0.8])
def test_intervals_mislead_about_one_time_in_twenty(truth):
    samples = chances(truth, 200).items()
    missed = sum(chance for share, chance in samples if not share.interval[0] <= truth <= share.interval[1])
    assert missed == pytest.approx(0.05, abs=0.02)


@pytest.mark.parametrize(
    ("wins", "deaths", "word"),
    [
        (95, 10, "Easy"),
        (94, 0, "Fair"),
        (100, 11, "Fair"),
        (85, 40, "Fair"),
        (100, 41, "Hard"),
        (65, 0, "Hard"),
        (35, 0, "Dire"),
        (34, 0, "Hopeless"),
    ],
)
def test_the_difficulty_follows_the_stated_thresholds(wins, deaths, word):
    fights = [fight(outcome="party" if n < wins else "foes", died=n < deaths) for n in range(100)]
    assert summed(*fights).difficulty.name == word


def test_the_figures_count_heroes_and_not_allies():
    figures = summed(fight(0), fight(1, loss=2), fight(2, loss=4), fight(3, "foes", True, True, 10))
    assert [share.hits for share in figures.headline.values()] == [3, 1, 1, 1]
    assert figures.by_hero == [("Ann", (1, 4), (1, 4), 4)]
    assert (figures.typical, figures.worst) == (1, 3)


def test_a_rare_long_fight_does_not_flatten_the_chart():
    figures = summed(*[fight(rounds=2 + n % 2) for n in range(99)], fight(rounds=50))
    assert figures.rounds == [("1", 0), ("2", 0.5), ("3+", 0.5)]
