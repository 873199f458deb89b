"""Defended checks (SA-5), rest (SA-81) and bringing someone round (SA-82)."""

from fractions import Fraction

import pytest

from rules.engine.errors import Illegal
from rules.steel_age.downtime.checks import DefendedCheck, Revive, StopBleeding
from rules.steel_age.downtime.rest import DaysAtHome, Rest
from tests.rules.playing import things_of
from tests.rules.steel_age.helpers import BLEEDING, HIGH, SYSTEM, between_fights, hero

SLEEP, NIGHT, TURN = (Rest(("Ada",), kind) for kind in ("sleep", "night", "turn"))


@pytest.mark.parametrize(
    ("terms", "score"),
    [
        ({}, 7),
        ({"base": 9, "stranger": 1}, 10),
        ({"defender": "Bo"}, 9),
        ({"defender": "Bo", "defence": "streetwise"}, 10),
    ],
)
def test_a_defended_check_must_exceed_the_defense_score(terms, score):
    people = (
        hero("Ada", charm=8, skills={"deception": "trained"}),
        hero("Bo", mind=10, skills={"streetwise": "skilled"}),
    )
    step = DefendedCheck("Ada", "deception", **terms)
    tie, win = (between_fights([step], *people, dice=[(4, raw - 4)]) for raw in (score - 1, score))
    assert (tie.events[0].for_gm.tone, win.events[0].for_gm.tone) == ("miss", "good")
    assert step.chance(win.board) == Fraction(sum(range(14 - score)), 36)


@pytest.mark.parametrize(
    ("rests", "health", "strain"),
    [
        ([SLEEP, SLEEP], 5, 2),
        ([SLEEP, SLEEP, SLEEP], 7, 0),
        ([SLEEP, SLEEP, TURN, SLEEP], 5, 2),
        ([SLEEP] * 6, 7, 0),
        ([NIGHT, *[Rest(("Ada",), "segment")] * 9, NIGHT], 9, 0),
    ],
    ids=["two", "three", "broken", "twice in a day", "two days"],
)
def test_a_night_is_three_sleeps_in_a_row_once_a_day(rests, health, strain):
    ada = between_fights(rests, hero("Ada", health=5, lingering_strain=2)).board.fighters["Ada"]
    assert (ada.health, ada.lingering_strain) == (health, strain)


def test_sleeps_in_a_row_are_remembered_on_the_sheet():
    first = between_fights([SLEEP, SLEEP], hero("Ada", health=4)).board
    second = between_fights([SLEEP], hero("Ada", edits=SYSTEM.sheets(first)["Ada"]), clock=first.clock).board
    assert second.fighters["Ada"].health == 5


@pytest.mark.parametrize(("faces", "health", "state"), [((4, 4), 0, "stable"), ((4, 5), 1, "wounded")])
def test_only_a_healing_check_lifts_someone_from_no_health(faces, health, state):
    steps = [StopBleeding("Bo", "Ada"), NIGHT, Revive("Bo", "Ada")]
    people = hero("Ada", edits=BLEEDING), hero("Bo", edits={"things": things_of(SYSTEM, "healing-supplies")})
    ada = between_fights(steps, *people, dice=[HIGH, faces]).board.fighters["Ada"]
    assert (ada.health, ada.state) == (health, state)


def test_the_bleeding_cannot_be_brought_round():
    with pytest.raises(Illegal):
        between_fights([Revive("Bo", "Ada")], hero("Ada", edits=BLEEDING), hero("Bo"))


@pytest.mark.parametrize("days", [1, 2, 3, 30])
def test_many_days_at_home_are_the_same_as_one_at_a_time(days):
    ada = hero("Ada", edits={"vitals.health": 1, "vitals.lingering_fatigue": 5, "vitals.lingering_strain": 2})
    at_once, singly = ([DaysAtHome(("Ada",), days)], [DaysAtHome(("Ada",), 1)] * days)
    assert SYSTEM.sheets(between_fights(at_once, ada).board) == SYSTEM.sheets(between_fights(singly, ada).board)
