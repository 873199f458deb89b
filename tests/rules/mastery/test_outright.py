from rules.engine.rolls import add_up
from rules.mastery.combat.attack_rolls import attack_rolls, defense_roll
from rules.mastery.combat.movement import speed_of
from rules.mastery.combat.rolls import spell_dc
from rules.mastery.gm.harm import Harm
from tests.rules.mastery.helpers import MASTERY, StagedFight, foe, hero

STATED = {"speed": 12, "ap": 4, "attack": 7, "defense": 6, "durability": 30, "spell_dc": 17, "timer": 9}


def test_a_foe_fights_with_the_figures_that_are_set_outright():
    boss = foe("z", (6, 5), outright=STATED, tiers__strength=15, gear__shield="@targe", orders__shield="never")
    table = StagedFight(hero("a", (5, 5)), boss)
    board, a, z = table.board, table["a"], table["z"]
    (attack,), defense = attack_rolls(board, z, z.weapon, a), defense_roll(board, z, a, a.weapon)
    assert (attack.formula, add_up(defense.modifiers)) == ("4d12! + 7", 6)
    assert (speed_of(z), z.ap, spell_dc(z, "fire").total) == (12, 4, 17)
    assert table.do(Harm("z", 33))["z"].health == 17
    assert table.do(Harm("z", 17))["z"].timer == 9


def test_a_character_keeps_the_books_bounds():
    sheet = MASTERY.sheet({"tiers": {"endurance": 15}, "masteries": {"blades": 9}})
    assert MASTERY.beyond_a_character(sheet) == [
        "A character's Endurance is from 1 to 13.",
        "A character's Blades is from 0 to 7.",
    ]
    assert MASTERY.creature_sections(sheet)[-1].fields[0].help == "By the rules, 6."
