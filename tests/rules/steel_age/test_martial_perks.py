"""The martial starter perks that do more than add to one attack."""

import pytest

from rules.steel_age.combat.panic import CallForNerve
from rules.steel_age.gm.harm import Harm
from rules.steel_age.sheet.skills import SKILLS
from tests.rules.steel_age.helpers import HIGH, LOW, RELEASE, Stage, aim, foe, hero
from tests.rules.steel_age.test_weapons import STARTERS, armed

ULF = foe("Ulf", (1, 0), toughness=12)
WINS, LOSES = {"Ada.clash.Ulf": HIGH, "Ada.press": (5, 4)}, {"Ulf.clash.Ada": HIGH, "Ulf.press": (4, 4)}


def knowing(perk, *others, **person):
    return Stage(hero("Ada", edits=armed(perk, "buckler", "sling"), facing="E", **person), *(others or [ULF]))


def declared(perk, dice=WINS):
    return knowing(perk).round(dice, declare={"Ada": {"target": "Ulf", "perk": perk}})


def shot(perk):
    stage = knowing(perk, foe("Ulf", (5, 0), toughness=12))
    return stage.round({"Ada.shot": (5, 4)}, opening={"Ada": aim("Ulf")}, closing={"Ada": RELEASE | {"perk": perk}})


def test_every_martial_path_has_perks_of_each_rank():
    found = {(one.path, one.rank) for one in STARTERS.values() if one.kind == "perk" and one.is_martial}
    paths = [path for skill in SKILLS.values() if skill.group == "Martial" for path in skill.paths]
    assert found == {(path, rank) for path in paths for rank in ("skilled", "expert", "master")}


def test_riposte_answers_a_hit():
    assert knowing("riposte").round(LOSES, ability_reaction={"Ada": {"yes": True}}).rolls("Ada.press")


def test_second_intention_rerolls_a_press():
    assert declared("second-intention", WINS | {"Ada.press": LOW}).rolls("Ada.press-again")


def test_flurry_strikes_once_more():
    assert len(declared("flurry").rolls("Ada.press")) == 2


def test_hamstring_slows_and_tires():
    ulf = declared("hamstring", WINS | {"Ada.press": HIGH})["Ulf"]
    assert (list(ulf.conditions), ulf.fatigue) == (["slowed"], 3)


def test_leg_sweep_trips():
    assert "prone" in declared("leg-sweep")["Ulf"].conditions


@pytest.mark.parametrize(
    ("stage", "left"), [(lambda: declared("split-the-harness"), "resilience"), (lambda: shot("harry"), "clash")]
)
def test_a_hit_leaves_a_penalty(stage, left):
    assert [(effect.about, effect.amount) for one in stage()["Ulf"].active for effect in one.effects] == [(left, -2)]


def test_pinning_shot_restrains():
    assert "restrained" in shot("pinning-shot")["Ulf"].conditions


def test_call_the_opening_lowers_the_defence():
    assert declared("call-the-opening").bonus("Ulf.defense.Ada") == -1


@pytest.mark.parametrize(("weapon", "bonus"), [("spear", -1), ("mace", 0)])
def test_a_perk_that_is_never_declared_needs_its_weapon_too(weapon, bonus):
    assert Stage(hero("Ada", edits=armed("hedge-of-points", weapon)), ULF).round().bonus("Ulf.clash.Ada") == bonus


def test_closed_gate_ends_the_momentum_of_whoever_hits():
    assert knowing("closed-gate").round(LOSES)["Ulf"].momentum is None


def test_turn_the_line_forces_a_new_clash():
    stage = knowing("turn-the-line").round(LOSES)
    assert len(stage.round(declare={"Ada": {"target": "Ulf", "perk": "turn-the-line"}}).rolls("Ulf.clash.Ada")) == 2


def test_dreaded_name_spreads_panic():
    stage = knowing("dreaded-name", foe("Ulf", (3, 0)))
    assert "panicked" in stage.round(opening={"Ada": {"do": "ability", "ability": "Dreaded Name"}})["Ulf"].conditions


def test_steady_voice_gives_a_friend_a_second_try():
    stage = knowing("steady-voice", hero("Bo", (0, 1)), foe("Ulf", (15, 0))).round()
    stage.live.interject(CallForNerve(("Bo",)))
    stage.live.step()
    assert not stage.round({"Bo.morale-again": HIGH})["Bo"].conditions


def test_spare_the_legs_clears_fatigue_once_hurt():
    stage = knowing("spare-the-legs", foe("Ulf", (15, 0)), fatigue=3)
    stage.until("segment", "Ada")
    stage.rule(Harm(("Ada",), damage=5, direct=True))
    assert stage.round()["Ada"].fatigue == 1
