"""Breaking free (SA-58), and killing the helpless (SA-54)."""

import pytest

from rules.engine.board import GM
from rules.engine.errors import Illegal
from rules.steel_age.gm.harm import SetCondition
from tests.rules.steel_age.helpers import CASTER, COMPLETE, HIGH, Stage, cast, foe, hero, knowing, move

STRUGGLE, FINISH = {"Ada": {"do": "break_free"}}, {"Ada": {"do": "finish", "target": "Ulf"}}


def held(*holders):
    stage = Stage(hero("Ada", prowess=8), foe("Ulf", (1, 0), prowess=10), foe("Orm", (9, 9)))
    for holder in holders:
        stage.rule(SetCondition(("Ada",), "restrained", by=holder))
    return stage


@pytest.mark.parametrize(
    ("holders", "faces", "is_free"),
    [(["Ulf"], (4, 4), False), (["Ulf"], (4, 5), True), (["Ulf", "Orm"], (4, 5), False)],
)
def test_breaking_free_while_engaged_must_beat_the_hold(holders, faces, is_free):
    stage = held(*holders).round({"Ada.break_free": faces}, break_free={"Ada": {"yes": True}})
    assert ("restrained" not in stage["Ada"].conditions) == is_free


def test_a_caster_holds_with_the_casting_attribute():
    ulf = foe("Ulf", (5, 0), knowing(resist="prowess", condition="restrained"), mind=12, prowess=2, **CASTER)
    stage = Stage(ulf, hero("Ada")).round(opening={"Ulf": cast("Ada")}, closing={"Ulf": COMPLETE} | STRUGGLE)
    assert stage.bonus("Ulf.hold.Ada") == 3


@pytest.mark.parametrize("opening", [STRUGGLE, {"Ada": move((1, 0))}])
def test_the_restrained_neither_struggle_nor_move_in_the_opening(opening):
    with pytest.raises(Illegal):
        Stage(hero("Ada", conditions=["restrained"]), foe("Ulf", (9, 9))).round(opening=opening)


@pytest.mark.parametrize(
    ("conditions", "bonus"), [([], 5), (["restrained"], 1), (["restrained", "prone"], 0), (["blind"], 3)]
)
def test_what_is_left_of_a_defence(conditions, bonus):
    stage = Stage(
        hero("Ada", prowess=8, shield=2, skills={"melee": "expert"}, conditions=conditions), foe("Ulf", (1, 0))
    )
    rolled = {} if {"prone", "blind"} & set(conditions) else {"Ulf.clash.Ada": HIGH}
    assert stage.round(rolled).bonus("Ada.defense.Ulf") == bonus


@pytest.mark.parametrize("victim", [{"conditions": ["asleep"]}, {"conditions": ["bound"]}, {"health": 0}])
@pytest.mark.parametrize("confirmed", [True, False])
def test_the_helpless_are_killed_without_a_roll_if_the_gm_agrees(victim, confirmed):
    stage = Stage(hero("Ada"), foe("Ulf", (1, 0), **victim), foe("Orm", (9, 9)))
    stage.round(opening=FINISH, confirm_kill={GM: {"yes": confirmed}})
    assert (stage["Ulf"].state == "dead") == confirmed
    assert {rolled.roll.purpose for rolled in stage.live.rolled} == {"order"}


@pytest.mark.parametrize(("edits", "at"), [({"gear.weapon.lethal": False}, (1, 0)), ({}, (2, 0))], ids=["blunt", "far"])
def test_killing_takes_a_lethal_weapon_within_reach(edits, at):
    with pytest.raises(Illegal):
        Stage(hero("Ada", (0, 0), edits), foe("Ulf", at, conditions=["bound"])).round(opening=FINISH)
