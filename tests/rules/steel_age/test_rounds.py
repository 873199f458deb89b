"""Newcomers (SA-21), the end of a fight (SA-65), and questions with one answer."""

import pytest

from rules.common.refereeing.arrivals import Arrive, End, Remove
from rules.engine.board import GM
from rules.engine.maps import BattleMap
from rules.steel_age.gm.harm import SetCondition
from tests.rules.steel_age.helpers import CASTER, HIGH, LOW, SYSTEM, Stage, cast, foe, hero, knowing


def test_a_newcomer_rolls_its_order_and_nobody_else_does_again():
    stage = Stage(hero("Ada"), foe("Ulf", (9, 9))).round().rule(Arrive(foe("Orm", (9, 9), mind=10)))
    stage.round({"Orm.order": (5, 5)})
    assert stage.board.order == ["Orm", "Ada", "Ulf"]
    assert len(stage.rolls("Ada.order")) == 1
    assert stage["Orm"].at != stage["Ulf"].at


def test_slowing_changes_the_order_from_the_next_phase():
    stage = Stage(hero("Ada"), hero("Bo", (0, 1)), foe("Ulf", (9, 9)))
    stage.until("segment", "Ada")
    stage.rule(SetCondition(("Bo",), "slowed")).round()
    assert [owner for _, owner in stage.asked] == ["Ada", "Bo", "Ulf", "Ada", "Ulf", "Bo"]


def won(trauma):
    stage = Stage(hero("Ada"), foe("Ulf", (1, 0), health=1))
    return stage.round({"Ada.clash.Ulf": HIGH, "Ada.press": (4, 4), "Ulf.trauma": trauma})


def test_the_deciding_round_is_played_out_and_is_the_last():
    stage = won(HIGH)
    assert ("closing", "Ada") in stage.asked
    stage.live.advance()
    assert (stage.live.is_over, stage.board.outcome) == (True, "party")


@pytest.mark.parametrize(("yes", "rounds"), [(True, 2), (False, 1)])
def test_the_gm_may_play_on_while_someone_bleeds(yes, rounds):
    live = won(LOW).live
    live.advance()
    assert live.prompts[0].owner == GM
    live.answer(live.prompts[0].token, {"yes": yes})
    live.advance()
    assert (live.board.round, live.is_over) == (rounds, not yes)


def test_removing_the_last_foe_decides_the_fight():
    assert Stage(hero("Ada"), foe("Ulf", (1, 0))).round().rule(Remove("Ulf")).board.outcome == "party"


def test_ending_a_fight_pays_for_what_was_begun_and_lifts_its_conditions():
    stage = Stage(hero("Ada", (0, 0), knowing(), conditions=["frightened"], **CASTER), foe("Ulf", (9, 9)))
    stage.round(closing={"Ada": cast()}).rule(End())
    vitals = SYSTEM.sheets(stage.board)["Ada"]["vitals"]
    assert (stage.live.is_over, stage.board.outcome, vitals["strain"], vitals["conditions"]) == (True, "draw", 1, [])


@pytest.mark.parametrize("bar", [{"committed": True}, {"conditions": ["prone"]}, {"conditions": ["restrained"]}])
def test_one_target_and_no_way_out_is_declared_unasked(bar):
    stage = Stage(hero("Ada"), foe("Ulf", (1, 0), facing="E", **bar)).round()
    assert ("declare", "Ulf") not in stage.asked
    assert stage["Ulf"].facing == "W"
    assert ("declare", "Ulf") in Stage(hero("Ada"), hero("Bo", (2, 0)), foe("Ulf", (1, 0), **bar)).round().asked


@pytest.mark.parametrize(("width", "is_asked"), [(2, False), (3, True)])
def test_a_withdrawal_is_asked_for_only_with_somewhere_to_go(width, is_asked):
    stage = Stage(hero("Ada", (1, 0)), foe("Ulf", (0, 0)), map=BattleMap(width, 1))
    stage.round({"Ada.clash.Ulf": HIGH}, declare={"Ada": {"target": "Ulf", "disengage": True}})
    assert (("withdraw", "Ada") in stage.asked) == is_asked
