"""The suggested answers."""

from random import Random

import pytest

from rules.common.documents import plain
from rules.common.setup import Setup
from rules.engine.forecast_table import ForecastTable
from rules.engine.maps import BattleMap, Wall
from tests.rules.playing import follow_suggestion
from tests.rules.steel_age.helpers import (
    ARCHER,
    BLEEDING,
    CASTER,
    HIGH,
    SYSTEM,
    Stage,
    aim,
    cast,
    foe,
    hero,
    knowing,
    parted,
)

HEALER = {"skills": {"healing": "trained"}}
BOLT = knowing(resist="mind", lethality=1)


def follow(stage, rounds):
    """Ada takes every suggestion, and everyone else waits."""
    while stage.until("segment", "Ada") and stage.board.round <= rounds:
        follow_suggestion(stage.live, stage.live.prompts[0])
        stage.live.step()
        if stage.board.is_engaged(stage["Ada"]):
            break
    return stage


def test_close_in_on_the_nearest():
    stage = follow(Stage(hero("Ada"), foe("Orm", (19, 11)), foe("Ulf", (10, 0))), 1)
    assert [enemy.id for enemy in stage.board.adjacent_hostiles(stage["Ada"])] == ["Ulf"]


@pytest.mark.parametrize(
    "map", [BattleMap(20, 12, (Wall("w", (5, 0), (5, 9)),)), parted(door=True)], ids=["wall", "door"]
)
def test_go_round_walls_and_through_doors(map):
    stage = follow(Stage(hero("Ada", (4, 0)), foe("Ulf", (6, 0)), map=map), 2)
    assert stage.board.is_engaged(stage["Ada"])


def test_open_a_double_door_with_the_enemy_behind_the_other_leaf():
    leaves = Wall("upper", (5, 0), (5, 1), door=True), Wall("lower", (5, 1), (5, 2), door=True)
    stage = follow(Stage(hero("Ada", (4, 0)), foe("Ulf", (5, 1)), map=BattleMap(10, 2, leaves)), 2)
    assert stage.board.is_engaged(stage["Ada"])


def test_go_round_a_crowd():
    allies = [hero(f"Ally{y}", (4, y)) for y in (4, 5, 6)]
    stage = follow(Stage(hero("Ada", (2, 5)), *allies, foe("Ulf", (5, 5))), 1)
    assert stage.board.is_engaged(stage["Ada"])


def test_shoot_from_range_and_reload():
    stage = follow(Stage(hero("Ada", bow={"reload": 1}, skills={"ranged": "trained"}), foe("Ulf", (10, 0))), 3)
    assert (stage["Ada"].at, len(stage.rolls("Ada.shot"))) == ((0, 0), 2)


def test_shoot_clear_of_friends():
    stage = Stage(hero("Ada", **ARCHER), hero("Bo", (5, 1)), foe("Ulf", (5, 0)), foe("Orm", (10, 5)))
    assert stage.suggestion("Ada") == aim("Orm")


def test_keep_momentum():
    stage = Stage(hero("Ada", (1, 1), facing="E"), foe("Ulf", (2, 1), health=4), foe("Orm", (2, 2)))
    stage.round({"Ada.clash.Orm": HIGH}, declare={"Ada": {"target": "Orm"}})
    assert stage.suggestion("Ada", "declare")["target"] == "Orm"


def test_take_a_turned_back_over_a_wound():
    stage = Stage(hero("Ada", (1, 1), facing="E"), foe("Ulf", (2, 1), health=4), foe("Orm", (2, 2), facing="S"))
    assert stage.suggestion("Ada", "declare")["target"] == "Orm"


def test_cast_only_within_the_threshold():
    stage = follow(Stage(hero("Ada", (0, 0), BOLT, mind=8, **CASTER), foe("Ulf", (10, 0))), 4)
    assert (len(stage.rolls("Ada.cast")), stage["Ada"].strain) == (2, 2)


def test_begin_no_working_with_an_enemy_about_to_arrive():
    assert Stage(hero("Ada", (0, 0), BOLT, **CASTER), foe("Ulf", (2, 0))).suggestion("Ada")["do"] != "cast"


def test_cast_at_a_near_enemy_who_has_no_way_in():
    stage = Stage(hero("Ada", (4, 2), BOLT, **CASTER), foe("Ulf", (6, 2)), map=parted(blocks_sight=False))
    assert stage.suggestion("Ada") == cast("Ulf")


def test_a_healer_walks_over_and_tends_the_bleeding():
    stage = follow(Stage(hero("Ada", **HEALER), hero("Bo", (4, 0), BLEEDING), foe("Ulf", (19, 11))), 2)
    assert stage.rolls("Ada.stabilize")


def test_a_healer_is_not_put_off_by_an_enemy_beyond_a_wall():
    stage = Stage(hero("Ada", (4, 8), **HEALER), hero("Bo", (3, 8), BLEEDING), foe("Ulf", (6, 8)), map=parted())
    assert stage.suggestion("Ada") == {"do": "stabilize", "target": "Bo"}


def test_anyone_tends_the_bleeding_once_the_enemy_is_down():
    stage = Stage(hero("Ada"), hero("Bo", (1, 0), BLEEDING), foe("Ulf", (9, 9), health=0))
    assert stage.suggestion("Ada") == {"do": "stabilize", "target": "Bo"}


def test_stand_up_and_break_free():
    stage = Stage(hero("Ada", conditions=["prone", "restrained"]), foe("Ulf", (9, 9)))
    assert not follow(stage, 1)["Ada"].conditions.get("prone")
    assert stage.rolls("Ada.break_free")


def test_never_kill_the_helpless():
    stage = Stage(hero("Ada"), foe("Ulf", (1, 0), conditions=["bound"]), foe("Orm", (9, 9), health=0))
    assert stage.suggestion("Ada")["do"] != "finish"


def test_leave_the_helpless_for_an_enemy_who_can_fight():
    stage = Stage(hero("Ada", (5, 5)), foe("Ulf", (4, 5), conditions=["bound"]), foe("Orm", (12, 5)))
    assert follow(stage, 2).board.is_engaged(stage["Ada"])


class Umpire(ForecastTable):
    def ask(self, *questions):
        answers = super().ask(*questions)
        for question, answer in zip(questions, answers, strict=True):
            assert question.objection(self.board, answer) is None
        return answers


@pytest.mark.parametrize(
    "working", [entry for entry in SYSTEM.starter_entries() if entry.kind == "working"], ids=lambda entry: entry.id
)
def test_with_any_working_suggestions_are_legal_and_finish_the_fight(working):
    person = {"omen": working.path, "skills": {"unseen_craft": "master", "healing": "trained"}}
    known = {"workings": [plain(working)]}
    party = hero("Ada", (0, 0), known, **person), hero("Bo", (1, 5)), hero("Cy", (0, 9), **ARCHER)
    foes = foe("Ulf", (12, 0), known, **person), foe("Orm", (9, 5), committed=True), foe("Grim", (15, 9), **ARCHER)
    fight = SYSTEM.begin(Setup(SYSTEM.id, parted(door=True), party + foes))
    assert Umpire(fight.board, Random(working.id)).play(fight.agenda, lambda board: board.round > 100)
