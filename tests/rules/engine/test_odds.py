"""Exact odds, against icepool's independent arithmetic."""

from fractions import Fraction

import icepool
import pytest

from rules.engine.bag import Bag, Token
from rules.engine.dice import Dice
from rules.engine.odds import chance, chances, percent
from rules.engine.rolls import Modifier, Roll


def roll(source, bonus=0):
    return Roll("ada", "check", "Check", source, (Modifier("Bonus", bonus, ""),))


def shares(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@pytest.mark.parametrize(("count", "sides", "bonus"), [(1, 20, 0), (2, 6, -3), (3, 8, 2)])
def test_totals(count, sides, bonus):
    found = chances(lambda rolled: rolled.total, roll(Dice(count, sides), bonus))
    assert found == shares(count @ icepool.d(sides) + bonus)


def test_opposed_rolls():
    found = chances(lambda a, b: max(0, a.total - b.total), roll(Dice(2, 6), 2), roll(Dice(2, 6), -1))
    assert found == shares(icepool.map(lambda a, b: max(0, a + 3 - b), 2 @ icepool.d6, 2 @ icepool.d6))


def test_single_faces_can_be_judged():
    assert chances(lambda rolled: max(rolled.faces), roll(Dice(3, 6))) == shares(icepool.d6.highest(3))


def test_tokens_are_drawn_without_replacement():
    values = [0, 1, 1, 2, 3, 3]
    found = chances(lambda rolled: rolled.total, roll(Bag(2, tuple(map(Token, values)))))
    assert found == shares(icepool.Deck(values).deal(2).sum())


def test_the_impossible_has_no_chance():
    assert chance(lambda rolled: rolled.total > 12, roll(Dice(2, 6))) == 0


def test_only_a_certainty_reads_as_one():
    odds = 0, Fraction(1, 1296), Fraction(5, 12), Fraction(1295, 1296), 1
    assert [percent(share) for share in odds] == ["0%", "<1%", "42%", ">99%", "100%"]
