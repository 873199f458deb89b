"""The odds on options, against the same sums done by icepool."""

from fractions import Fraction

import icepool
import pytest
from msgspec.structs import replace

from rules.steel_age.presentation import odds
from tests.rules.steel_age.helpers import ARCHER, CASTER, Stage, foe, hero, knowing

MARGIN = 2 @ icepool.d6 - 2 @ icepool.d6


def shares(die):
    return {None if outcome < 0 else outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def test_a_clash():
    stage = Stage(
        hero("Ada", prowess=10, skills={"melee": "skilled"}, reach=1), foe("Ulf", (1, 0), facing="W", fatigue=1)
    )
    signs = (MARGIN + 5).map(lambda margin: (margin > 0) - (margin < 0))
    assert odds.clash_odds(stage["Ada"], stage["Ulf"]) == {sign: signs.probability(sign) for sign in (-1, 0, 1)}


def test_a_press():
    stage = Stage(
        hero("Ada", prowess=10, skills={"melee": "skilled"}, lethality=2), foe("Ulf", (1, 0), shield=1, armor=3)
    )
    losses = MARGIN.map(lambda raw: max(0, raw + 2 + 2 - 3) if raw + 3 > 1 else -1)
    assert odds.press_odds(stage.board, stage["Ada"], stage["Ulf"]) == shares(losses)


def test_a_shot_at_range_on_someone_unaware():
    stage = Stage(hero("Ada", mind=9, **ARCHER), foe("Ulf", (8, 0), conditions=["unaware"], toughness=4))
    losses = (2 @ icepool.d6).map(lambda raw: max(0, raw - 4 + 1 + 2) if raw + 1 > 4 + 1 else -1)
    assert odds.shot_odds(stage.board, stage["Ada"], stage["Ulf"]) == shares(losses)


def test_backlash():
    stage = Stage(hero("Ada", edits=knowing(tier=2, cm=10), strain=1, **CASTER), foe("Ulf", (8, 0)))
    total = 2 @ icepool.d6 + 1
    works, backlash = total.probability(">", 10), total.map(lambda cast: 0 <= 10 - cast < 3).probability(True)
    told = odds.of_working(stage.board, stage["Ada"], stage["Ada"].sheet.workings[0], stage["Ada"])
    assert told == f"{round(works * 100)}% to work, {round(backlash * 100)}% backlash"


@pytest.mark.parametrize(
    ("ours", "theirs", "clash", "hint"),
    [
        ("E", "W", "44%", ""),
        ("E", "E", "100%", "You are in their rear"),
        ("W", "W", "0%", "They are in your rear"),
        ("W", "E", "44%", ""),
    ],
)
def test_a_target_shows_what_the_rear_decides(ours, theirs, clash, hint):
    stage = Stage(hero("Ada", facing=ours), replace(foe("Ulf", (1, 0), facing=theirs), shows="figures"))
    (option,) = stage.until("declare", "Ada").menu(stage.board).choices[0].options
    assert option.hint == hint
    assert odds.of_melee(stage.board, stage["Ada"], stage["Ulf"]).startswith(f"Clash {clash},")
