"""Each plain number that a campaign sets changes the rule that it names."""

import pytest

from rules.steel_age.combat.initiative import order_of
from rules.steel_age.combat.movement import walkable_area
from rules.steel_age.combat.rescue import stabilize_mark
from rules.steel_age.downtime.checks import ContactRequest
from rules.steel_age.downtime.rest import Rest
from rules.steel_age.gm.rulings import ForceMoraleCheck, SetCover
from rules.steel_age.presentation import odds
from tests.rules.steel_age.helpers import (
    ARCHER,
    BLEEDING,
    CASTER,
    COMPLETE,
    HIGH,
    RELEASE,
    SYSTEM,
    Stage,
    aim,
    between_fights,
    cast,
    foe,
    hero,
    knowing,
)

SHOOTING = {"opening": {"Ada": aim("Ulf")}, "closing": {"Ada": RELEASE}}


def test_the_knockdown_margin():
    stage = Stage(hero("Ada"), foe("Ulf", (1, 0)), switches=("knockdown",), options={"knockdown_margin": 3})
    stage.round({"Ada.clash.Ulf": HIGH, "Ada.press": (5, 5)}, knockdown={"Ada": {"yes": True}})
    assert "prone" in stage["Ulf"].conditions


def test_the_marks_for_morale():
    foes = foe("Chief", (9, 0), leader=True, health=0), foe("Ulf", (9, 2))
    stage = Stage(hero("Ada"), *foes, options={"morale_mark": 6, "shock_mark": 5})
    assert stage.rule(ForceMoraleCheck("")).round()["Ulf"].is_up
    assert len(stage.rolls("Ulf.morale")) == 2


@pytest.mark.parametrize(("cover", "bonus"), [("partial", 1), ("solid", 7)])
def test_cover_and_aim(cover, bonus):
    options = {"partial_cover": 1, "solid_cover": 7, "aim_bonus": 3}
    stage = Stage(hero("Ada", **ARCHER), foe("Ulf", (5, 0)), switches=("snap_shots",), options=options)
    stage.rule(SetCover("Ada", cover)).round(**SHOOTING)
    assert (stage.bonus("Ada.shot"), stage.bonus("Ulf.dodge.Ada")) == (3, bonus)


def test_the_dice_of_the_unaware_reach_the_odds_too():
    stage = Stage(hero("Ada", **ARCHER), foe("Ulf", (5, 0), conditions=["unaware"]), options={"unaware_dice": 6})
    assert odds.shot_odds(stage.board, stage["Ada"], stage["Ulf"])[None] * 36 == 15
    assert stage.round(**SHOOTING)["Ulf"].health == 8


@pytest.mark.parametrize(("setting", "allies"), [("stray_margin", 1), ("crowded_stray_margin", 2)])
def test_strays(setting, allies):
    near = [hero("Bo", (5, 1), conditions=["asleep"]), hero("Cy", (6, 0), conditions=["asleep"])][:allies]
    stage = Stage(hero("Ada", **ARCHER), foe("Ulf", (5, 0)), *near, options={setting: 0})
    stage.round({"Ada.shot": (3, 3)} | ({"Ada.stray": (1,)} if allies > 1 else {}), **SHOOTING)
    assert stage["Bo"].health < 9


def test_stabilizing_slowness_and_withdrawal():
    options = {"dire_stabilize_mark": 15, "slowed_order": 5, "withdrawal_squares": 3}
    stage = Stage(hero("Ada", conditions=["slowed"]), hero("Bo", (0, 1), BLEEDING), foe("Ulf", (9, 9)), options=options)
    stage.until("segment", "Ada")
    assert stabilize_mark(stage.board, stage["Ada"], stage["Bo"]) == 15
    assert order_of(stage.board, stage["Ada"]) == 7
    assert max(x for x, _ in walkable_area(stage.board, stage["Ada"], withdrawing=True).ways()) == 3


def test_cold_against_the_chilled():
    ada = hero("Ada", edits=knowing(resist="mind", lethality=0, cold=True), **CASTER)
    stage = Stage(ada, foe("Ulf", (5, 0), conditions=["chilled"]), options={"chilled_lethality": 3})
    assert stage.round(opening={"Ada": cast("Ulf")}, closing={"Ada": COMPLETE})["Ulf"].health == 6


def test_rests():
    options = {"rest_turn_fatigue": 3, "night_health": 3, "wounded_night_health": 4}
    party = hero("Ada", fatigue=5, health=5), hero("Bo", (0, 1), health=1)
    assert between_fights([Rest(("Ada",), "turn")], *party, options=options).board.fighters["Ada"].fatigue == 2
    slept = between_fights([Rest(("Ada", "Bo"), "night")], *party, options=options).board
    assert [one.health for one in slept.fighters.values()] == [8, 5]


def test_contacts_and_shadows():
    ada = hero("Ada", edits={"contacts": {"mo": {"name": "Mo"}}})
    options = {"souring_margin": 1, "shadow_bonus": 5}
    board = between_fights([ContactRequest("Ada", "mo")], ada, dice=[(3, 4)], options=options).board
    assert board.fighters["Ada"].sheet.contacts["mo"].relationship == "wary"
    assert SYSTEM.checks.sneak_step(board, "Ada", "Ada", in_shadow=True).situational == 5
