from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine import notation
from rules.engine.errors import Malformed
from rules.engine.spread import ways_of


@pytest.mark.parametrize(
    ("formula", "words", "least", "most"),
    [
        ("2d6+3", "2 dice of 6 sides, plus 3", 5, 15),
        ("D20", "1 die of 20 sides", 1, 20),
        ("d%", "1 die of 100 sides", 1, 100),
        ("4d6kh3", "4 dice of 6 sides, keeping the highest 3", 3, 18),
        ("2d4 KL − 1", "2 dice of 4 sides, keeping the lowest 1, minus 1", 0, 3),
        ("-d4+d4", "minus 1 die of 4 sides, plus 1 die of 4 sides", -3, 3),
    ],
)
def test_a_formula_is_read_and_rolls_its_whole_range(formula, words, least, most):
    terms, random = notation.read(formula), Random(1)
    totals = [notation.roll(terms, random)[0] for _ in range(4000)]
    assert (notation.in_words(terms), min(totals), max(totals)) == (words, least, most)


def test_only_the_top_face_explodes():
    random = Random(1)
    totals = {notation.roll(notation.read("d4!"), random)[0] for _ in range(2000)}
    assert {1, 2, 3, 5, 6, 7, 9} <= totals
    assert not any(total % 4 == 0 for total in totals)


@pytest.mark.parametrize(
    "formula", ["", "7", "d1", "0d6", "101d6", "d1001", "2d6kh3", "2d6kh0", "2d6 3", "2d6+", "2d6*2", "d6+" * 40 + "1"]
)
def test_nonsense_is_refused(formula):
    with pytest.raises(Malformed):
        notation.read(formula)


@settings(derandomize=True, max_examples=400, database=None, deadline=None)
@given(st.text("0123456789dDkhl!%+-− ", max_size=14))
def test_any_text_is_either_rolled_or_refused(formula):
    try:
        terms = notation.read(formula)
    except Malformed:
        return
    total, rows = notation.roll(terms, Random(0))
    assert total == sum(row.total for row in rows)


def test_a_formula_reads_the_same_however_it_is_written_and_has_the_chances_that_icepool_gives():
    random = Random(4)
    for _ in range(150):
        formula, expected = "", icepool.Die([0])
        for _ in range(random.randint(1, 3)):
            sign, count, sides = random.choice("+-"), random.randint(1, 4), random.choice([2, 4, 6])
            end, keep, explodes = random.choice(["", "kh", "kl"]), random.randint(1, count), random.random() < 0.05
            die = icepool.d(sides).explode(depth=notation.MAX_EXPLOSIONS * explodes)
            dice = {"kh": die.highest, "kl": die.lowest}[end](count, keep) if end else count @ die
            formula += f"{sign}{count}d{sides}{'!' * explodes}{end}{keep if end else ''}"
            expected += dice if sign == "+" else -dice
        terms = notation.read(formula)
        assert notation.read(formula.upper().replace("-", " − ").replace("K", " k")) == terms
        assert icepool.Die(ways_of(*terms)).simplify().equals(expected.simplify()), formula
        assert notation.roll(terms, random)[0] in ways_of(*terms)
