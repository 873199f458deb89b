"""A driver that passed everything would prove nothing, so it must fail a case that has been tampered with."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from rules.common.documents import changed
from tests.rules.drivers.steel_age import run

LINES = (Path(__file__).parent / "cases" / "steel-age.jsonl").read_text("utf-8").splitlines()
CASES = {case["name"]: case for case in map(json.loads, LINES)}


def with_first_round(name, changes):
    case = deepcopy(CASES[name])
    case["given"]["rounds"][0] = changed(case["given"]["rounds"][0], changes)
    return case


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("a wound", {"expect.Ulf.health": 6}),
        ("a wound", {"expect.Ada.momentum": "Ada"}),
        ("a wound", {"expect.Ada.conditions": ["prone"]}),
        ("a wound", {"expect.order": ["Ulf", "Ada"]}),
        ("a wound", {"expect": {"refused": True}}),
        ("a wound", {"declare.Ada": None}),
        ("a wound", {"declare.Ada.disengage": True}),
        ("a wound", {"declare.Ada.target": "Ada"}),
        ("a wound", {"opening.Ada": {"do": "wait"}}),
        ("a wound", {"withdraw.Ada": [[3, 4]]}),
        ("the Prone cannot Disengage", {"declare.Ada.disengage": False}),
        ("the Prone cannot Disengage", {"expect": {}}),
        ("no Release without Aim", {"opening.Ada.do": "wait"}),
    ],
)
def test_a_tampered_expectation_or_choice_fails(name, changes):
    with pytest.raises(AssertionError):
        run(with_first_round(name, changes))


@pytest.mark.parametrize(
    "dice",
    [
        {"Ada.press": [6, 4]},
        {"Ada.press": []},
        {"Ada.press": [5, 4, 1, 1]},
        {"Ada.press": [7, 2]},
        {"Ulf.trauma": [1, 1]},
    ],
    ids=["changed", "missing", "too many", "impossible", "left over"],
)
def test_tampered_dice_fail(dice):
    listed = CASES["a wound"]["given"]["rounds"][0]["dice"]
    with pytest.raises(AssertionError):
        run(with_first_round("a wound", {"dice": listed | dice}))


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("a tie fails", {"expect.success": True}),
        ("a tie fails", {"dice": {"who.check": [4, 4]}}),
        ("a Rest Turn", {"dice": {"who.check": [4, 4]}}),
        ("an even Press", {"expect.loss.2": None}),
        ("an attribute of 13", {"given.who.mind": 12}),
    ],
)
def test_a_tampered_procedure_fails(name, changes):
    with pytest.raises(AssertionError):
        run(changed(CASES[name], changes))


def test_nulls_read_as_keys_left_out():
    case = deepcopy(CASES["a Set Working lingers"])
    case["given"]["working"] |= {"resist": None, "lethality": None, "cold": None}
    case["given"]["who"] |= {"health": None, "shield": None, "fatigue": None}
    run(case)
    with pytest.raises(AssertionError):
        run(changed(case, {"expect.success": False}))
