"""What the WorldKeeper's rulings and people's edits must leave sound, and what the screens say of it."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.common.documents import changed
from rules.common.fields import fields_of
from rules.common.refereeing.field_rulings import SetVisibility
from rules.position.gm import rulings
from rules.position.sheet.model import Prowess, Skill
from tests.rules.drivers.position import RULES, entrant
from tests.rules.position.test_rules import Duel, setup


def test_the_opening_keeps_what_has_been_ruled_already():
    live = RULES.play(setup(), Random(0), lambda owner: True)
    for step in (rulings.SetPosition("advantage"), rulings.SetGoals("Hold the ford")):
        live.interject(step)
        live.advance()
    live.pick(live.prompts[0].token, {})
    live.advance()
    assert (live.board.position, live.board.goals) == (1, ("Hold the ford", "Overcome the Heroes"))


def test_an_extra_clash_leaves_the_waiting_pair_facing_each_other():
    table = Duel({"enemy2": {}}, switches=("pair_tracks",))
    table.say("pair")
    table.rule(rulings.CallClash("hero", "enemy2"))
    table.draw("2 2 1", "1 1 1")
    assert RULES.scene(table.board, gm=False).extra.hero.card.doing == "Neutral, against enemy"


@pytest.mark.parametrize("pause", ["act", "draw", "concede"])
def test_an_enemy_who_is_hidden_in_mid_exchange_is_not_waited_for(pause):
    table = Duel({"enemy2": {}})
    table.say("pair")
    if pause != "act":
        table.say("act")
    if pause == "concede":
        table.draw("2 2 2", "0 0 1")
    table["enemy"].at = (9, 9)
    table.rule(SetVisibility(("enemy",), hiding="still"))
    assert (table.prompt.question.purpose, table.prompt.owner) == ("pair", "enemy2")
    assert table["enemy"].wounds == (pause == "concede")


def test_draws_from_different_exchanges_never_lie_side_by_side():
    table = Duel({"hero2": {}})
    for _ in range(2):
        table.say("pair")
        table.clash("1 1 1", "1 1 1")
    stage = RULES.scene(table.board, gm=False).extra
    assert (stage.hero.hand.total, stage.enemy.hand.total) == (3, 3)
    table.say("pair")
    stage = RULES.scene(table.board, gm=False).extra
    assert (stage.hero.hand, stage.enemy.hand) == (None, None)


def test_new_armor_does_not_inherit_the_damage_of_the_old():
    sheet = RULES.full_sheet(entrant("hero", {"armor": "broken"}).sheet)
    for id, condition in (("armor", "broken"), ("other", "intact")):
        edited = RULES.full_sheet(changed(sheet, {"gear.armor": {"id": id, "name": "Renamed"}}))
        assert RULES.status(RULES.sheet(edited), ()).extra.armor == condition


def test_the_stakes_give_odds_round_the_usual_total_and_bear_no_name():
    table = Duel({"hero": {"rank": "master", "power": 3}, "enemy": {"aware": False}})
    table.say("act")
    question = table.prompt.question
    assert "at 10," in question.menu(table.board).text
    assert not question.is_personal


def test_the_odds_of_a_trigger_do_not_depend_on_who_is_picked_first():
    usual = setup()
    hero, enemy = usual.entrants
    swapped = replace(usual, entrants=(replace(enemy, side="party"), replace(hero, side="foes")))
    assert dict(RULES.matchup(swapped)[1].bars) == dict(RULES.matchup(usual)[1].bars)


@pytest.mark.parametrize("part", [Prowess, Skill])
def test_ranks_are_offered_from_lowest_to_highest(part):
    rank = next(field for field in fields_of(part) if field.path == "rank")
    assert [value for value, _ in rank.choices] == ["untrained", "trained", "expert", "master"]
