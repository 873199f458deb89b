"""Keywords, Reserve, the starter Styles and advances (PO-17, PO-21 to PO-23)."""

import pytest

from rules.engine.errors import Illegal
from rules.position.downtime.advancement import AddKeyword, Award, LearnAbility, RaiseCapacity, RaiseRank
from rules.position.downtime.checks import Check, OpposedDraw
from rules.position.downtime.economy import DaysAtHome
from rules.position.downtime.upkeep import ChangeReserve
from rules.position.gm.harm import Recover
from tests.rules.drivers.position import RULES
from tests.rules.position.test_rules import Duel, setup

HERO = {"hero": {"keywords": "Steady, wary", "reserve": 1}}
STEADY = "Keyword: Steady"


def between_fights(*steps):
    table = Duel(HERO)
    table.live.fight = RULES.interlude(setup(HERO), steps)
    table.live.advance()
    return table


def test_po_21_a_keyword_adds_one_once():
    table = Duel(HERO)
    table.say("act", {"0/attack": STEADY})
    table.draw("1 1 1", "1 1 2")
    assert (table["hero"].hand.total, table.board.position) == (4, 0)
    with pytest.raises(Illegal, match="comes back after a rest"):
        table.live.answer(table.prompt.token, {"edge": STEADY})
    with pytest.raises(Illegal, match="isn't a Keyword"):
        table.live.answer(table.prompt.token, {"does": "hide", "ability": "Stealth", "edge": "Keyword: wary"})


def test_po_21_a_keyword_helps_a_check_and_comes_back_with_a_rest():
    check = Check("hero", "Prowess", 4, STEADY)
    table = between_fights(check)
    assert check.chance(table.board) == pytest.approx(Check("hero", "Prowess", 3).chance(table.board))
    table.draw("1 1 1")
    assert table.board.passed
    with pytest.raises(Illegal, match="has used"):
        check.chance(table.board)
    table.rule(Recover(("hero",)))
    assert check.chance(table.board) > 0.5


def test_po_21_an_edge_helps_an_unanswered_attack_a_feat_and_an_opposed_draw():
    table = Duel(HERO | {"enemy": {"aware": False}})
    table.say("act", {"0/attack": STEADY})
    table.say("stakes")
    table.draw("1 1 2")
    assert table["enemy"].wounds == 1
    table.say("act", {"0": "cover", "0/cover/Prowess": "Reserve"})
    table.say("challenge")
    table.draw("1 1 1 1")
    assert (table["hero"].hand.total, table["hero"].sheet.reserve) == (4, 0)
    table = between_fights(OpposedDraw("hero", "Prowess", "enemy", "Prowess", STEADY))
    table.draw("1 1 1", "1 1 2")
    assert table.board.passed


def test_po_22_reserve_adds_a_token_and_is_paid_only_for_a_draw():
    table = Duel(HERO)
    table.say("act", {"0/attack": "Reserve"})
    assert ([roll.source.count for roll in table.prompt.rolls.values()], table["hero"].sheet.reserve) == ([4], 1)
    table.rule(ChangeReserve(("hero",), -1))
    table.draw("1 1 1", "1 1 1")
    assert (table["hero"].hand.total, table["hero"].sheet.reserve) == (3, 0)


def test_po_22_a_night_gives_one_back_up_to_three():
    steps = Recover(("hero",)), Recover(("hero",), wounds=1), DaysAtHome(9)
    assert [between_fights(step)["hero"].sheet.reserve for step in steps] == [1, 2, 3]


@pytest.mark.parametrize(("position", "edge"), [("0", ""), ("-1", STEADY)])
def test_an_edge_is_suggested_only_to_a_hero_who_is_behind(position, edge):
    table = Duel(HERO, {"0": position})
    assert table.prompt.question.suggest(table.board).edge == edge


@pytest.mark.parametrize(
    ("style", "hands", "expected"),
    [
        ("headlong", ["1 1 1", "1 1 1"], (1, 3, 0, 0, 1)),
        ("headlong", ["1 1 1", "1 2 2"], (-1, 3, 1, 2, 0)),
        ("all-or-nothing", ["1 1 1 1", "1 2 2"], (-1, 0, 3, 2, 0)),
        ("to-subdue", ["1 2 2", "1 1 1"], (1, 2, 0, 6, 1)),
        ("eyes-open", ["1 1 0", "1 1 1", "1 2 2"], (1, 3, 0, 0, 1)),
        ("driving", ["1 2 2", "1 1 1"], (2, 2, 0, 0, 1)),
        ("driving", ["1 1 1", "1 2 2"], (-1, 2, 1, 2, 0)),
        ("take-one-to-give-one", ["1 1 1", "1 1 1"], (-1, 0, 1, 6, 0)),
    ],
)
def test_po_17_each_style_pays_for_what_it_gives(style, hands, expected):
    table = Duel(switches=("styles",))
    table.say("act", {"0/attack": style})
    table.draw(*hands)
    hero, enemy = table["hero"], table["enemy"]
    assert (table.board.position, hero.fatigue, hero.wounds, enemy.fatigue, enemy.wounds) == expected


def test_po_23_advances_buy_ranks_abilities_keywords_and_capacity():
    steps = [RaiseRank("hero"), LearnAbility("hero", " Lore"), RaiseRank("hero", "Lore"), RaiseCapacity("hero")]
    sheet = between_fights(Award(("hero",), 20), *steps, AddKeyword("hero", "Lore", "Old roads"))["hero"].sheet
    assert (sheet.prowess.rank, sheet.rank_in("Lore"), sheet.keywords_of("Lore")) == (
        "expert",
        "expert",
        ("Old roads",),
    )
    assert (sheet.nature.fatigue_capacity, sheet.advances_left) == (7, 20 - 8 - 2 - 4 - 3 - 2)


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (RaiseRank("hero"), "8 advances to gain Expert Prowess, and hero has 2"),
        (RaiseRank("hero", "Lore"), "no Ability called Lore"),
        (LearnAbility("hero", "prowess"), "has Prowess already"),
        (AddKeyword("hero", keyword="STEADY"), "that Keyword already"),
        (AddKeyword("hero", keyword="one, two"), "without commas"),
    ],
)
def test_po_23_what_cannot_be_bought_says_why(step, why):
    with pytest.raises(Illegal, match=why):
        between_fights(Award(("hero",))).rule(step)
