"""Units and shocks (SA-64)."""

import pytest

from rules.common.refereeing.giving_up import Yield
from rules.steel_age.gm.rulings import ForceMoraleCheck
from tests.rules.steel_age.helpers import HIGH, Stage, foe, hero


def checks(stage):
    return [rolled.roll.owner for rolled in stage.live.rolled if rolled.roll.purpose == "morale"]


def test_each_unit_answers_for_its_own_leader():
    chief = foe("Chief", (9, 0), unit="left", leader=True, health=0)
    stage = Stage(hero("Ada"), chief, foe("Ulf", (9, 2), unit="left"), foe("Orm", (9, 4), unit="right")).round()
    assert (stage["Ulf"].state, stage["Orm"].state) == ("routed", "unwounded")


@pytest.mark.parametrize(("faces", "state"), [((5, 5), "routed"), ((5, 6), "unwounded")])
def test_a_shock_is_checked_once_against_ten(faces, state):
    stage = Stage(hero("Ada"), foe("Ulf", (9, 0)), foe("Orm", (9, 4), unit="rear")).rule(ForceMoraleCheck(""))
    assert stage.round({"Ulf.morale": faces})["Ulf"].state == state
    assert checks(stage.round()) == ["Ulf"]


def test_each_trigger_has_one_check_a_fight():
    stage = Stage(hero("Ada"), hero("Bo", (0, 1)), foe("Chief", (9, 0), leader=True, health=0), foe("Ulf", (9, 2)))
    assert checks(stage.round({"Ulf.morale": HIGH}).round()) == ["Ulf", "Ulf"]


def test_losses_count_only_while_the_whole_side_is_outnumbered():
    party, unit = (hero("Ada"), hero("Bo", (0, 1))), (foe("Ulf", (9, 0)), foe("Orm", (9, 2), health=0))
    assert checks(Stage(*party, *unit).round()) == ["Ulf"]
    assert checks(Stage(*party, *unit, foe("Grim", (9, 4), unit="rear")).round()) == []


def test_the_best_ranked_rolls_with_its_penalty_and_the_committed_stay():
    orm = foe("Orm", (9, 2), charm=12, fatigue=1, committed=True, skills={"command": "trained"})
    stage = Stage(hero("Ada"), foe("Ulf", (9, 0)), orm).rule(ForceMoraleCheck("")).round()
    assert (stage.bonus("Orm.morale"), stage["Ulf"].state, stage["Orm"].state) == (-1, "routed", "unwounded")


def test_the_committed_alone_make_no_check():
    assert checks(Stage(hero("Ada"), foe("Ulf", (9, 0), committed=True)).rule(ForceMoraleCheck("")).round()) == []


def band():
    party = hero("Ada", (4, 4)), hero("Bo", (4, 5))
    foes = foe("Chief", (15, 0), leader=True), foe("Ulf", (5, 4)), foe("Orm", (15, 4))
    return Stage(*party, *foes).rule(ForceMoraleCheck(""))


def test_a_failed_check_asks_about_each_foe_before_anything_is_told():
    stage = band()
    stage.until("break", "Chief")
    suggested = {prompt.owner: stage.live.suggestion(prompt.question)["out"] for prompt in stage.live.prompts}
    assert suggested == {"Chief": "", "Ulf": "yielded", "Orm": "fled"}
    assert "CM 10" not in repr(stage.live.events)
    assert "CM 10" in repr(stage.round().live.events)


def test_the_gms_answer_overrules_the_suggestion():
    stage = band().round(**{"break": {"Chief": {"out": "yielded"}, "Ulf": {"out": ""}}})
    assert (stage["Chief"].has_yielded, stage["Ulf"].is_up, stage["Orm"].has_fled) == (True, True, True)


@pytest.mark.parametrize(("health", "out"), [(None, ""), (1, "fled")])
def test_a_lone_boss_runs_only_once_wounded(health, out):
    boss = foe("Ogre", (15, 0), edits={"vitals.health": health})
    assert Stage(hero("Ada"), boss).rule(ForceMoraleCheck("")).suggestion("Ogre", "break") == {"out": out}


@pytest.mark.parametrize("is_anyone_dying", [False, True])
def test_once_all_have_yielded_nobody_is_asked_unless_someone_is_dying(is_anyone_dying):
    stage = Stage(hero("Ada"), hero("Bo", (0, 1)), foe("Ulf", (9, 0)))
    stage.until("segment", "Ada")
    if is_anyone_dying:
        stage["Bo"].life = "bleeding"
    stage.live.interject(Yield(("Ulf",)))
    stage.live.advance()
    asked = [prompt.owner for prompt in stage.live.prompts]
    assert (asked, stage.live.board.ended) == ((["Ada"], None) if is_anyone_dying else ([], "party"))
