import pytest

from rules.engine.rolls import add_up
from rules.mastery.combat.attack_rolls import aim_dc, attack_rolls
from rules.mastery.combat.declarations import SideRoll
from rules.mastery.combat.surprise import Startle, ambush_dc
from tests.rules.mastery.helpers import MASTERY, StagedFight, foe, hero, wounds


def test_the_numbers_of_an_attack_are_settings():
    options = {"flanking": 5, "aim_dc": 4, "far_range": 7, "ally_beside": 2}
    people = hero("a", (5, 5)), hero("b", (7, 5)), hero("c", (19, 5), gear__weapon="@sling"), foe("z", (6, 5))
    table = StagedFight(*people, options=options)
    assert add_up(attack_rolls(table.board, table["a"], table["a"].weapon, table["z"])[0].modifiers) == 5
    assert aim_dc(table.board, table["c"], table["c"].weapon, table["z"]).total == 4 + 7 + 2 * 2


@pytest.mark.parametrize(("options", "tier"), [({}, 1), ({"stunned_margin": 2}, 2), ({"paralyzed_margin": 2}, 3)])
def test_the_margins_of_startle_are_settings(options, tier):
    table = StagedFight(hero("a", (5, 5)), foe("z", (6, 5)), options=options)
    assert table.do(Startle(("a",), 6)).roll((2, 2))["a"].impaired == tier


def test_the_numbers_of_a_round_are_settings():
    options = {"party_first": 5, "startle_dc": 9, "least_rival_dc": 8, "shadow_bonus": 3}
    table = StagedFight(hero("a", (5, 5)), foe("z", (6, 5)), options=options)
    assert (table.do(SideRoll()).roll(5).board.first, ambush_dc(table.board, "party")) == ("party", 9)
    sneak = MASTERY.checks.sneak_step(table.board, "a", "z", in_shadow=True)
    assert (sneak.dc, sneak.modifier) == (8, 3)


@pytest.mark.parametrize(("options", "asked"), [({}, ("z", "defend")), ({"strain_dc": 5}, None)])
def test_the_dc_of_strain_is_a_setting(options, asked):
    table = StagedFight(hero("a", (5, 5), traumas=wounds("ribs")), foe("z", (6, 5)), options=options)
    assert table.declare("a", weapon="unarmed").act("a", "attack", target="z").roll((2, 2)).asked == asked
