"""Sustaining, lasting and breaking off (SA-32, SA-59, SA-70, SA-76)."""

import pytest

from rules.common.refereeing.arrivals import End
from rules.common.refereeing.sheet_edits import EditSheet
from rules.engine.errors import Illegal
from rules.steel_age.gm.harm import SetCondition
from tests.rules.steel_age.helpers import (
    ARCHER,
    BLEEDING,
    CASTER,
    COMPLETE,
    EVEN,
    HIGH,
    RELEASE,
    Stage,
    aim,
    cast,
    foe,
    hero,
    knowing,
    move,
)


def worked(**working):
    stage = Stage(
        hero("Ada", (0, 0), knowing(resist="mind", **working), **CASTER), foe("Ulf", (5, 0)), hero("Bo", (9, 9))
    )
    return stage.round(opening={"Ada": cast("Ulf")}, closing={"Ada": COMPLETE})


def test_a_working_is_sustained_in_later_aftermaths_until_a_check_fails():
    stage = worked(condition="blind", sustain=8)
    assert not stage.rolls("Ada.sustain")
    assert "blind" in stage.round({"Ada.sustain": (4, 4)})["Ulf"].conditions
    assert "blind" not in stage.round({"Ada.sustain": EVEN})["Ulf"].conditions
    assert (stage["Ada"].strain, stage["Ada"].fatigue) == (1, 0)
    assert len(stage.round().rolls("Ada.sustain")) == 2


def test_a_sustained_working_ends_when_its_caster_falls():
    stage = worked(condition="blind", sustain=8).rule(EditSheet("Ada", BLEEDING))
    assert not stage["Ulf"].conditions


def test_a_sustain_roll_is_spared_the_rounds_own_fatigue():
    stage = worked(condition="blind", sustain=8).rule(EditSheet("Ada", {"vitals.health": 1}))
    stage.round({"Ada.sustain": HIGH})
    assert (stage["Ada"].fatigue, stage.bonus("Ada.sustain")) == (1, 1)


@pytest.mark.parametrize(
    ("working", "held"),
    [
        ({"condition": "dazed"}, [False, False, False]),
        ({"condition": "chilled"}, [True, False, False]),
        ({"condition": "slowed", "rounds": 2}, [True, True, False]),
        ({"condition": "frightened"}, [True, True, True]),
    ],
)
def test_how_many_aftermaths_a_condition_outlasts(working, held):
    stage = worked(**working)
    assert [bool(stage["Ulf"].conditions), *[bool(stage.round()["Ulf"].conditions) for _ in range(2)]] == held


def test_chilling_again_renews_it_and_cold_bites_deeper():
    stage = worked(condition="chilled", lethality=1, cold=True)
    assert stage["Ulf"].health == 8
    stage.round(opening={"Ada": cast("Ulf")}, closing={"Ada": COMPLETE})
    assert (stage["Ulf"].health, list(stage["Ulf"].conditions)) == (6, ["chilled"])


@pytest.mark.parametrize("condition", ["frightened", "asleep"])
def test_what_a_working_inflicts_does_not_outlast_the_fight(condition):
    assert not worked(condition=condition, rounds=1).rule(End())["Ulf"].conditions


@pytest.mark.parametrize("working", [{"ritual": True}, {"tier": 3}, {"range": 20}], ids=["ritual", "tier", "range"])
def test_what_cannot_be_cast(working):
    with pytest.raises(Illegal):
        worked(**working)


@pytest.mark.parametrize(("condition", "strain"), [("restrained", 1), ("dazed", 1), ("blind", 0), ("prone", 0)])
def test_which_conditions_break_off_a_working(condition, strain):
    stage = Stage(hero("Ada", (0, 0), knowing(), **CASTER), foe("Ulf", (5, 0))).round(closing={"Ada": cast()})
    stage.rule(SetCondition(("Ada",), condition))
    assert (stage["Ada"].strain, stage["Ada"].task is None) == (strain, bool(strain))


def test_a_lost_target_costs_the_strain_and_frees_the_segment():
    stage = Stage(hero("Ada", (0, 0), knowing(resist="mind"), **CASTER), foe("Ulf", (5, 0)), foe("Orm", (9, 9)))
    stage.round(closing={"Ada": cast("Ulf")}).rule(EditSheet("Ulf", {"vitals.health": 0}))
    stage.round(opening={"Ada": move((0, 1))})
    assert (stage["Ada"].strain, stage["Ada"].at) == (1, (0, 1))


def test_a_sleeper_who_wakes_beside_a_caster_breaks_off_the_working_at_once():
    stage = Stage(
        hero("Ada", (0, 0), knowing(), **CASTER),
        hero("Bo", (5, 0), **ARCHER),
        foe("Ulf", (1, 0), conditions=["asleep"]),
    )
    stage.round({"Bo.shot": (4, 4)}, opening={"Bo": aim("Ulf")}, closing={"Ada": cast(), "Bo": RELEASE})
    assert stage["Ulf"].is_aware
    assert (stage["Ada"].task, stage["Ada"].strain) == (None, 1)


def test_a_sleep_that_wears_off_beside_a_caster_breaks_off_the_working_at_once():
    ada = hero("Ada", (0, 0), knowing(resist="mind", condition="asleep", rounds=0), **CASTER)
    stage = Stage(ada, hero("Bo", (5, 5), knowing(), **CASTER), foe("Ulf", (7, 5)))
    stage.round(closing={"Ada": cast("Ulf")}).round(
        opening={"Ada": COMPLETE, "Bo": move((6, 5))}, closing={"Bo": cast()}
    )
    assert stage["Ulf"].is_aware
    assert (stage["Bo"].task, stage["Bo"].strain) == (None, 1)
