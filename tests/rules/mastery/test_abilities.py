from collections import Counter
from random import Random

import pytest

from rules.common import forecast
from rules.common.abilities.flaws import Setting, flaws
from rules.common.documents import typed
from rules.common.setup import Setup
from rules.engine.forecast_table import ForecastTable
from rules.engine.maps import BattleMap
from rules.mastery.combat.attack_rolls import attack_rolls, defense_objection
from rules.mastery.combat.attacks import Strike
from rules.mastery.combat.movement import speed_of
from rules.mastery.combat.rounds import Round
from rules.mastery.combat.turns import Turn
from rules.mastery.downtime.checks import Trial
from rules.mastery.downtime.rest import Rest
from rules.mastery.gm.harm import Harm
from rules.mastery.presentation import odds
from rules.mastery.sheet.model import Sheet
from tests.rules.mastery.helpers import MASTERY, StagedFight, entry, foe, hero

NO_DEFENSE = {"orders__defend": "never"}


def effect(does, about="", amount=0, **more):
    return {"does": does, "about": about, "amount": amount} | more


def ability(*effects, name="Gift", **more):
    return {"name": name, "effects": list(effects)} | more


def rounds(count):
    return {"ends": "rounds", "count": count}


def duel(ours=(), theirs=(), a=None, z=None):
    people = hero("a", (5, 5), abilities=list(ours), **a or {}), foe("z", (6, 5), abilities=list(theirs), **z or {})
    table = StagedFight(*people)
    return table.declare("a", weapon=table["a"].weapon.id).declare("z", weapon="unarmed")


@pytest.mark.parametrize(("tier", "weapon", "left"), [(2, 2, 14), (2, 1, 17), ((4, 1), (4, 2), 7)])
def test_ma45_a_double_is_read_from_the_tier_and_weapon_dice_as_they_first_fell(tier, weapon, left):
    sword = entry("dagger") | {"dice": "d4"}
    table = duel(
        [ability(effect("modifier", "damage", 2), dice_show="double")], a={"gear__weapon": sword}, z=NO_DEFENSE
    )
    assert table.act("a", "attack", target="z").roll(tier, weapon)["z"].health == left


def test_ma45_a_stopped_attack_is_rolled_again_and_then_a_beaten_defense():
    again = [ability(effect("reroll"), uses=1)]
    table = duel(again, again, z={"orders__counter": "never"}).act("a", "attack", target="z").say(yes=True)
    table.roll(1).roll(2).roll(3)
    assert table.asked == ("z", "defense-again")
    assert table.roll(1)["z"].health == 18
    assert [one.count for one in table["a"].uses_spent] == [1]


def test_the_odds_of_an_attack_are_what_is_played():
    ours = [
        ability(effect("modifier", "damage", 9), effect("modifier", "attack", 3), dice_show="double"),
        ability(effect("reroll", "attack"), effect("extra_damage", "fire", dice="d3"), name="Other"),
    ]
    theirs = [ability(effect("reroll", "defense"), effect("resistance", "", 1), effect("modifier", "defense", 3))]
    axe = entry("greataxe") | {"dice": "d2"}
    orders = {"orders__defend": "always", "orders__counter": "never", "nature__health": 999}
    table = duel(ours, theirs, {"gear__weapon": axe, "tiers__strength": 1}, orders)
    board, a, z, seen = table.board, table["a"], table["z"], Counter()
    spread, dice = odds.damage_spread(board, a, a.weapon, z, defended=True), ForecastTable(board, Random(1))
    for _ in range(2000):
        z.health, z.ap = 999, 1
        dice.play([Strike("a", "z", a.weapon)], lambda board: False)
        seen[999 - z.health] += 1 / 2000
    assert sum(spread.values()) == pytest.approx(1)
    assert spread[0] == pytest.approx(seen[0], abs=0.03)
    assert sum(n * p for n, p in spread.items()) == pytest.approx(sum(n * p for n, p in seen.items()), rel=0.05)


def test_ma45_a_trial_takes_modifiers_and_a_reroll_and_its_odds_know():
    gifts = [ability(effect("modifier", "strength", 1), effect("reroll", "trial"))]
    gifts.append(ability(effect("modifier", "trial", 3), name="Pairs", dice_show="double"))
    table, trial = duel(gifts), Trial("a", "strength", dc=8)
    # Of 16 throws, 3-4, 4-3 and the doubles of 2, 3 and 4 pass.
    assert trial.chance(table.board) == pytest.approx(1 - (11 / 16) ** 2)
    assert table.do(trial).roll((1, 2)).roll((2, 2)).board.passed


def test_ma44_a_weapons_abilities_count_only_in_hand_and_for_its_own_attacks():
    keen = entry("shortsword") | {"abilities": [ability(effect("modifier", "attack", 2), name="")]}
    table = duel(a={"gear__weapon": keen, "gear__second": "@dagger"}, z={"gear__belt": [keen]})
    board, a, z = table.board, table["a"], table["z"]
    formulas = [attack_rolls(board, a, weapon, z)[0].formula for weapon in (a.weapon, a.sheet.gear.second)]
    assert (formulas, z.sheet.passives) == (["1d4! + 2", "1d4!"], ())


@pytest.mark.parametrize(("armor", "tier"), [(None, 2), ("@gambeson", 0)])
def test_ma44_only_a_hit_that_takes_health_wounds(armor, tier):
    venom = ability(effect("condition", "impaired", 2, lasts=rounds(3)), when="wounding_hit", on="target")
    thorns = ability(effect("harm", "fire", 4), when="being_hit", on="target")
    table = duel([venom], [thorns], z=NO_DEFENSE | {"gear__armor": armor}).act("a", "attack", target="z").roll(3)
    assert (table["z"].impaired, table["a"].health) == (tier, 16)
    assert table.do(Round())["z"].impaired == tier


def test_ma44_a_reaction_to_being_attacked_comes_before_the_dice():
    ward = ability(effect("resistance", "crushing", 2), when="reaction", reacts_to="attacked")
    table = duel(theirs=[ward], z=NO_DEFENSE).act("a", "attack", target="z").say(yes=True).roll(3)
    assert (table["z"].health, table["z"].ap) == (19, 2)


def test_ma44_an_action_costs_an_ap_and_is_offered_and_suggested():
    save = {"skill": "agility", "difficulty": 6}
    breath = ability(effect("harm", "fire", 9), name="Breath", when="action", on="area", shape="cone", size=15)
    table = duel(theirs=[breath | {"save": save, "halves": True, "every": 3}]).do(Turn("z"))
    question = table.live.prompts[0].question
    option = next(one for one in question.menu(table.board).choices[0].options if one.label == "Breath")
    assert option.then.options[0].odds == "38% to resist"
    assert question.suggest(table.board).ability == "Breath"
    table.say(**option.sets, **option.then.options[0].sets).roll((3, 3))
    assert (table["a"].health, table["z"].ap) == (16, 1)
    assert table.live.prompts[0].question.suggest(table.board).do == "attack"


@pytest.mark.parametrize(("acted", "asked", "ap"), [(False, None, 3), (True, ("z", "action"), 1)])
def test_ma44_an_extra_action_is_an_ap_which_is_spent_at_once_after_ones_turn(acted, asked, ap):
    table = duel(theirs=[ability(effect("extra_action"), when="below")])
    table["z"].now.acted = acted
    assert (table.do(Harm("z", 10)).asked, table["z"].ap) == (asked, ap)


def test_ma45_modifiers_to_speed_and_ap_hold_at_once():
    web = ability(effect("modifier", "speed", -99), effect("modifier", "ap", -1), when="action", on="target")
    table = duel([web]).act("a", "ability", ability="Gift", target="z")
    assert (speed_of(table["z"]), table["z"].ap) == (0, 1)
    assert (speed_of(table.do(Round())["z"]), table["z"].ap) == (6, 2)


def test_ma44_an_unnamed_foe_that_regenerates_while_down_gets_up_again():
    mending = ability(effect("heal", amount=4), when="round", when_down=True)
    table = duel(theirs=[mending], z={"nature__named": False}).do(Harm("z", 20)).roll((1, 1))
    assert table["z"].life == "unconscious"
    assert (table.do(Round())["z"].life, table["z"].health) == ("up", 4)


def test_ma46_a_spell_can_bless_and_tactics_cast_it_only_once():
    effects = effect("dominance", "attack", lasts=rounds(3)), effect("modifier", "defense", 2, lasts=rounds(3))
    spell = {"id": "valor", "name": "Valor", "abilities": [ability(*effects, name="", when="use", on="target")]}
    table = duel(a={"magan": 9, "spells": [spell]}).declare("a", spell="valor").do(Turn("a"))
    question = table.live.prompts[0].question
    assert question.suggest(table.board).target == "a"
    table.say(do="cast", item="valor", target="a", last=True)
    assert attack_rolls(table.board, table["a"], table["a"].weapon, table["z"])[0].formula == "1d6!"
    assert table.do(Round()).live.prompts[0].question.suggest(table.board).spell == ""


def test_ma46_an_item_that_harms_is_used_on_an_enemy():
    burst = ability(effect("harm", "fire", 5), name="", when="use", on="target", range=20)
    table = duel(a={"gear__quick": [{"id": "flask", "name": "Flask", "abilities": [burst]}]})
    table.declare("a", also=("interact",)).act("a", "use", item="flask", target="z")
    assert (table["z"].health, table["a"].sheet.gear.quick) == (15, ())


def test_a_rest_renews_uses_and_ends_what_lasts_until_one():
    stone = effect("resistance", "fire", 2, lasts={"ends": "rest"})
    table = duel([ability(stone, when="action", uses=1, renews="long_rest")]).act("a", "ability", ability="Gift")
    assert (len(table["a"].active), len(table["a"].uses_spent)) == (1, 1)
    assert (table.do(Rest(("a",)))["a"].active, table["a"].uses_spent) == ((), ())


def test_a_forecast_knows_what_a_boss_can_do():
    def wins(*abilities):
        people = hero("a", (5, 5), gear__weapon="@shortsword"), foe("z", (6, 5), abilities=list(abilities))
        start = MASTERY.begin(Setup("mastery", BattleMap(12, 12), people))
        return sum(fight.outcome == "party" for fight in forecast.play(MASTERY, start, 1, range(30)))

    assert wins(ability(effect("harm", "void", 20), when="action", on="target", range=30)) < 5 < 15 < wins()


def ids_of(kind):
    return {id for id, one in MASTERY.starters.items() if one.kind == kind}


def test_every_starter_ability_could_be_made_in_the_editor():
    for one in MASTERY.starters.values():
        setting = Setting(MASTERY.abilities, *map(ids_of, ("condition", "foe")), (), one.name, can_be_used=True)
        abilities = typed(one.sheet, Sheet).abilities if hasattr(one, "sheet") else getattr(one, "abilities", ())
        assert not [*one.flaws(), *[flaw for held in abilities for flaw in flaws(held, setting)]], one.name


def test_an_ability_allows_a_defense_against_shots():
    table = duel(theirs=[ability(effect("parry", "shots"))], a={"gear__weapon": "@sling"})
    assert defense_objection(table["z"], table["a"].weapon) is None
    assert defense_objection(table["a"], table["a"].weapon) == "Only a shield stops a shot."
