"""Panic and Leadership (SA-68, SA-69)."""

import pytest

from rules.engine.errors import Illegal
from rules.steel_age.combat.panic import CallForNerve
from rules.steel_age.gm.rulings import ForceMoraleCheck
from tests.rules.steel_age.helpers import HIGH, Stage, foe, hero

ULF = foe("Ulf", (0, 0))
LEADER = {"charm": 10, "skills": {"command": "skilled"}, "paths": {"command": "Leadership"}}


def shocked(*party):
    stage = Stage(*party, ULF)
    stage.live.interject(CallForNerve(("Ada",), 8))
    return stage


def test_whoever_fails_runs_unasked_until_they_take_heart():
    stage = shocked(hero("Ada", (3, 0))).round()
    assert ("panicked" in stage["Ada"].conditions, stage["Ada"].at[0]) == (True, 12)
    assert not stage.round({"Ada.morale": HIGH})["Ada"].conditions
    assert "Ada" not in [owner for _, owner in stage.asked]


@pytest.mark.parametrize(
    ("at", "leader", "bonus"),
    [
        ((9, 0), LEADER, 3),
        ((10, 0), LEADER, 0),
        ((9, 0), LEADER | {"paths": {"command": "Tactics"}}, 0),
        ((9, 0), LEADER | {"conditions": ["panicked"]}, 0),
    ],
)
def test_a_leader_within_thirty_feet_steadies(at, leader, bonus):
    stage = shocked(hero("Ada", (3, 0)), hero("Bo", at, **leader))
    stage.until("segment", "Ulf")
    assert (stage.bonus("Ada.morale"), "panicked" in stage["Ada"].conditions) == (bonus, not bonus)


def test_the_committed_make_no_check():
    assert not shocked(hero("Ada", (3, 0), committed=True)).round().rolls("Ada.morale")


def test_the_panicked_must_try_to_disengage():
    stage = Stage(hero("Ada", (1, 0), conditions=["panicked"]), ULF)
    assert stage.suggestion("Ada", "declare")["disengage"]
    with pytest.raises(Illegal):
        stage.round()


@pytest.mark.parametrize(("leader", "left"), [(LEADER, []), ({}, ["frightened"])])
def test_the_frightened_recover_only_beside_a_leader(leader, left):
    stage = Stage(hero("Ada", (5, 0), conditions=["frightened"]), hero("Bo", (6, 0), **leader), ULF)
    assert list(stage.round({"Ada.morale": HIGH} if leader else {})["Ada"].conditions) == left


def test_a_leader_rallies():
    stage = Stage(hero("Bo", (6, 0), **LEADER), hero("Ada", (5, 0), conditions=["panicked", "frightened"]), ULF)
    rally = stage.suggestion("Bo")
    assert rally == {"do": "rally"}
    stage.round(opening={"Bo": rally})
    assert (stage["Ada"].conditions, stage["Ada"].at, stage.bonus("Bo.check")) == ({}, (5, 0), 3)


def test_a_foe_whose_morale_fails_can_panic():
    stage = Stage(hero("Ada", (9, 0)), ULF).rule(ForceMoraleCheck("")).round(**{"break": {"Ulf": {"out": "panicked"}}})
    assert (stage["Ulf"].is_up, list(stage["Ulf"].conditions)) == (True, ["panicked"])
