"""Each switch, off and on."""

import pytest

from rules.engine.errors import Illegal
from rules.steel_age.gm.rulings import SetModifier
from tests.rules.steel_age.helpers import (
    ARCHER,
    CASTER,
    COMPLETE,
    EVEN,
    HIGH,
    LOW,
    RELEASE,
    Stage,
    aim,
    cast,
    foe,
    hero,
    knowing,
)

FELLING = {"Ulf.clash.Ada": HIGH, "Ulf.press": (4, 4), "Ada.trauma": EVEN}


@pytest.mark.parametrize(("switches", "state"), [((), "bleeding"), (("harsh_trauma",), "dead")])
def test_harsh_trauma(switches, state):
    stage = Stage(hero("Ada", health=1, fatigue=1), foe("Ulf", (1, 0)), switches=switches)
    assert stage.round(FELLING)["Ada"].state == state


def test_harsh_trauma_counts_the_penalty_alone():
    stage = Stage(hero("Ada", health=1), foe("Ulf", (1, 0)), switches=("harsh_trauma",)).rule(SetModifier("Ada", -1))
    assert stage.round(FELLING)["Ada"].state == "bleeding"


def test_snap_shots_need_no_aim_and_reward_one():
    people, snap = (hero("Ada", **ARCHER), foe("Ulf", (5, 0))), {"Ada": RELEASE | {"target": "Ulf"}}
    with pytest.raises(Illegal):
        Stage(*people).round(opening=snap)
    stage = Stage(*people, switches=("snap_shots",))
    assert stage.round(opening=snap).bonus("Ada.shot") == 0
    assert stage.round(opening={"Ada": aim("Ulf")}, closing={"Ada": RELEASE}).bonus("Ada.shot") == 1


@pytest.mark.parametrize(
    ("switches", "press", "is_offered"),
    [((), (5, 5), False), (("knockdown",), (4, 5), False), (("knockdown",), (5, 5), True)],
)
def test_a_knockdown_is_offered_from_a_margin_of_eight(switches, press, is_offered):
    stage = Stage(hero("Ada"), foe("Ulf", (1, 0)), switches=switches)
    stage.round({"Ada.clash.Ulf": HIGH, "Ada.press": press, "Ulf.defense.Ada": LOW})
    assert (("knockdown", "Ada") in stage.asked) == is_offered
    assert stage["Ulf"].health == 11 - sum(press)


def test_a_knockdown_is_a_hit_that_takes_no_health():
    stage = Stage(hero("Ada"), foe("Ulf", (1, 0)), switches=("knockdown",))
    stage.round({"Ada.clash.Ulf": HIGH, "Ada.press": HIGH, "Ulf.defense.Ada": LOW}, knockdown={"Ada": {"yes": True}})
    assert (stage["Ulf"].health, stage["Ulf"].fatigue, list(stage["Ulf"].conditions)) == (9, 1, ["prone"])


@pytest.mark.parametrize(("switches", "health"), [((), 9), (("hardy_casters",), 10)])
def test_hardy_casters(switches, health):
    stage = Stage(
        hero("Ada", (0, 0), knowing(tier=2, cm=9), toughness=10, **CASTER), foe("Ulf", (9, 9)), switches=switches
    )
    stage.round(opening={"Ada": cast()}, closing={"Ada": COMPLETE})
    assert (stage["Ada"].health, stage["Ada"].fatigue) == (health, 1)


@pytest.mark.parametrize(("switches", "extra"), [((), 0), (("tiring_workings",), 1)])
@pytest.mark.parametrize(("faces", "fatigue"), [(HIGH, 0), (LOW, 0), (EVEN, 1)], ids=["success", "clean", "dirty"])
def test_tiring_workings(switches, extra, faces, fatigue):
    stage = Stage(hero("Ada", (0, 0), knowing(), **CASTER), foe("Ulf", (9, 9)), switches=switches)
    stage.round({"Ada.cast": faces}, opening={"Ada": cast()}, closing={"Ada": COMPLETE})
    assert stage["Ada"].fatigue == fatigue + extra
