from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine import notation
from rules.engine.errors import Malformed
from rules.engine.pool import CUT_OFF


@pytest.mark.parametrize(
    ("formula", "words", "least", "most"),
    [
        ("2d6+3", "2 dice of 6 sides, plus 3", 5, 15),
        ("D20", "1 die of 20 sides", 1, 20),
        ("d%", "1 die of 100 sides", 1, 100),
        ("4d6kh3", "4 dice of 6 sides, keeping the highest 3", 3, 18),
        ("2d4 KL − 1", "2 dice of 4 sides, keeping the lowest 1, minus 1", 0, 3),
        ("-d4+d4", "minus 1 die of 4 sides, plus 1 die of 4 sides", -3, 3),
        ("1d20+-1", "1 die of 20 sides, minus 1", 0, 19),
        ("1d20++2", "1 die of 20 sides, plus 2", 3, 22),
        ("4d6dl1", "4 dice of 6 sides, keeping the highest 3", 3, 18),
        ("3d4 drop the highest", "3 dice of 4 sides, keeping the lowest 2", 2, 8),
        ("3d4d2", "3 dice of 4 sides, keeping the highest 1", 1, 4),
        ("3d6*10", "3 dice of 6 sides, times 10", 30, 180),
        ("10 x (d4 − 1)", "1 die of 4 sides, times 10, minus 10", 0, 30),
        ("4dF+1", "4 Fate dice, plus 1", -3, 5),
        ("d00", "1 die of 100 sides", 1, 100),
        ("d66", "2 dice of 6 sides, as tens and units", 11, 66),
        ("d066", "1 die of 66 sides", 1, 66),
        ("2W6", "2 dice of 6 sides", 2, 12),
    ],
)
def test_a_formula_is_read_and_rolls_its_whole_range(formula, words, least, most):
    read, random = notation.read(formula), Random(2)
    totals = {read.roll(random)[0] for _ in range(4000)}
    assert (read.in_words, min(totals), max(totals)) == (words, least, most)
    assert totals == set(read.ways)
    assert notation.read(str(read)).ways == read.ways


@pytest.mark.parametrize(
    ("text", "formula", "label"),
    [
        ("1d20+5 Stealth", "d20+5", "Stealth"),
        ("3d6+2 # 2 rats, +1", "3d6+2", "2 rats, +1"),
        ("2d6 [fire]", "2d6", "fire"),
        ("2d6[fire] + d4 [cold] at the troll", "2d6+d4", "fire, cold, at the troll"),
        ("d20 kick", "d20", "kick"),
        ("d20 keep watch", "d20", "keep watch"),
        ("2d6 drop the rope", "2d6", "drop the rope"),
        ("2d6 damage", "2d6", "damage"),
        ("d20: dex vs DC 15", "d20", "dex vs DC 15"),
        ("d20 Скрытность", "d20", "Скрытность"),
        ("d20+5 adv", "2d20kh1+5", "adv"),
        ("d20 Stealth with disadvantage", "2d20kl1", "Stealth with disadvantage"),
        ("2d20kh advantage", "2d20kh1", "advantage"),
        ("4dF create an advantage", "4dF", "create an advantage"),
    ],
)
def test_words_after_the_dice_are_a_label(text, formula, label):
    read = notation.read_labelled(text)
    assert (str(read.formula), read.label) == (formula, label)


def test_the_working_shows_each_die_as_it_lies():
    (fate, d66, kept) = notation.read("4dF+d66+4d6dl").roll(Random(1))[1]
    assert fate.total == fate.faces.count("+") - fate.faces.count("−")
    assert (d66.total, d66.sides) == (int("".join(d66.faces)), 6)
    assert [face for face, _, is_dropped in kept.dice if is_dropped] == [min(kept.faces)]


def test_only_the_top_face_explodes():
    random = Random(1)
    totals = {notation.read("d4!").roll(random)[0] for _ in range(2000)}
    assert {1, 2, 3, 5, 6, 7, 9} <= totals
    assert not any(total % 4 == 0 for total in totals)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("", "no dice"),
        ("7", "only numbers"),
        ("d1", "sides, not 1"),
        ("0d6", "dice, not 0"),
        ("101d6", "dice, not 101"),
        ("60d6+60d6", "that has 120"),
        ("d1001", "sides, not 1001"),
        ("2d6kh3", "can't keep 3 of 2 dice"),
        ("2d6kh0", "can't keep 0 of 2 dice"),
        ("2d6dl2", "can't drop 2 of 2 dice"),
        ("2d6 3", "no . or − between “2d6” and “3”"),
        ("2d6 d8", "no . or − between “2d6” and “d8”"),
        ("2d6+", "must be a number or dice"),
        ("d20+str", "not “str”"),
        ("2d6*d4", "not by other dice"),
        ("2d6*0", "a number from 1"),
        ("8d6/2", "can't be divided"),
        ("(2d6+1", "closing bracket is missing"),
        ("5d10 >7", "“>7” isn't understood"),
        ("2d6 r1", "“r1” isn't understood"),
        ("d6!!!", "“!” isn't understood"),
        ("d8 slashing + 2d6 fire", "comes after words"),
        ("d20 Stealth +5", "comes after words"),
        ("Stealth d20", "before any words"),
        ("2d6 adv", "only for one die"),
        ("d6+" * 40 + "1", "100 characters"),
        ("(" * 900, "100 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_its_cause(formula, cause):
    with pytest.raises(Malformed, match=cause):
        notation.read(formula)


@settings(derandomize=True, max_examples=400, database=None, deadline=None)
@given(st.text("0123456789dDFkhl!%+-− *()[]#", max_size=14))
def test_any_text_is_either_rolled_or_refused(formula):
    try:
        read = notation.read(formula)
    except Malformed:
        return
    total, rows = read.roll(Random(0))
    assert total == sum(row.total for row in rows)


def exploding(sides):
    """Without the chains that are rarer than the cut-off."""
    depth = next(depth for depth in range(99) if sides ** (depth + 1) >= CUT_OFF)
    return icepool.d(sides).explode(depth=depth).reroll([sides * (depth + 1)], depth="inf")


def test_a_formula_reads_the_same_however_it_is_written_and_has_the_chances_that_icepool_gives():
    random = Random(4)
    for _ in range(150):
        formula, expected = "", icepool.Die([0])
        for _ in range(random.randint(1, 3)):
            sign, count, sides = random.choice("+-"), random.randint(1, 4), random.choice([2, 4, 6])
            end, keep, explodes = random.choice(["", "kh", "kl"]), random.randint(1, count), random.random() < 0.05
            die = exploding(sides) if explodes else icepool.d(sides)
            dice = {"kh": die.highest, "kl": die.lowest}[end](count, keep) if end else count @ die
            formula += f"{sign}{count}d{sides}{'!' * explodes}{end}{keep if end else ''}"
            expected += dice if sign == "+" else -dice
        read = notation.read(formula)
        assert notation.read(formula.upper().replace("-", " − ").replace("K", " k")) == read
        assert icepool.Die(read.ways).simplify().equals(expected.simplify()), formula
        assert read.roll(random)[0] in read.ways
