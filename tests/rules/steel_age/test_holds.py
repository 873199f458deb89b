"""Seizing and binding (SA-66, SA-67)."""

import pytest
from msgspec.structs import replace

from rules.common.documents import plain, typed
from rules.engine.errors import Illegal
from rules.steel_age.combat.fighter import Declaration
from rules.steel_age.gm.harm import Harm, SetCondition
from tests.rules.steel_age.helpers import HIGH, LOW, Stage, foe, hero

SEIZE = {"target": "Ulf", "seize": True}
FAR = foe("Orm", (15, 9))


def seized(*friends, **ulf):
    stage = Stage(hero("Ada"), *friends, foe("Ulf", (1, 0), facing="W", **ulf), FAR)
    names = ["Ada", *[one.id for one in friends]]
    dice = {key: HIGH for name in names for key in (f"{name}.clash.Ulf", f"{name}.press")}
    return stage.round(dice, declare=dict.fromkeys(names, SEIZE))


def test_a_hit_restrains_and_tires_in_place_of_damage():
    ulf = seized()["Ulf"]
    assert (list(ulf.conditions), ulf.health, ulf.fatigue) == (["restrained"], 9, 1)


def test_a_miss_holds_nobody():
    stage = Stage(hero("Ada"), foe("Ulf", (1, 0)))
    assert not stage.round({"Ada.clash.Ulf": HIGH, "Ada.press": LOW}, declare={"Ada": SEIZE})["Ulf"].conditions


def test_the_hold_lasts_only_while_it_is_declared():
    stage = seized().round({"Ada.press": LOW}, declare={"Ada": SEIZE})
    assert "restrained" in stage["Ulf"].conditions
    assert not stage.round()["Ulf"].conditions


@pytest.mark.parametrize("blow", [SetCondition(("Ada",), "prone"), Harm(("Ada",), damage=9, direct=True)])
def test_a_holder_who_goes_down_lets_go(blow):
    assert not seized().rule(blow)["Ulf"].conditions


def test_a_second_holder_adds_to_the_hold():
    stage = seized(hero("Bo", (0, 1)))
    dice, both = {"Ada.press": LOW, "Bo.press": LOW}, {"Ada": SEIZE, "Bo": SEIZE}
    assert stage.round(dice, declare=both, break_free={"Ulf": {"yes": True}}).bonus("Ada.hold.Ulf") == 1


@pytest.mark.parametrize(
    ("friends", "health", "is_bound"), [((), 9, False), ((), 4, True), ((hero("Bo", (0, 1)),), 9, True)]
)
def test_the_wounded_and_those_held_by_two_are_bound_and_taken(friends, health, is_bound):
    stage = seized(*friends, health=health)
    stage.round({"Ada.press": HIGH}, declare=dict.fromkeys(("Ada", *[friend.id for friend in friends]), SEIZE))
    ulf = stage["Ulf"]
    assert (list(ulf.conditions), ulf.has_yielded) == (["bound" if is_bound else "restrained"], is_bound)


def test_nobody_seizes_someone_larger():
    with pytest.raises(Illegal):
        Stage(hero("Ada"), replace(foe("Ulf", (1, 0)), size=2)).round(declare={"Ada": SEIZE})


@pytest.mark.parametrize(("edits", "seizes"), [({"gear.weapon": None}, True), ({}, False)])
def test_tactics_have_the_unarmed_hold_an_enemy_for_a_friend(edits, seizes):
    stage = Stage(hero("Ada", edits=edits), hero("Bo", (0, 1)), foe("Ulf", (1, 0)))
    assert stage.suggestion("Ada", "declare").get("seize", False) == seizes


@pytest.mark.parametrize("label", ["Fight", "Disengage", "Seize"])
def test_a_sealed_declaration_reads_back_as_it_was_picked(label):
    stage = Stage(hero("Ada"), foe("Ulf", (1, 0)))
    question = stage.until("declare", "Ada")
    menu = question.menu(stage.board)
    (button,) = [one for one in menu.buttons.options if one.label == label]
    answer = typed(menu.read({"button": button.key}, stage.live.suggestion(question)), Declaration)
    assert menu.describe(plain(answer)) == f"Ulf · {label}"
