"""PC-23, and the settings and figures that go beyond the book."""

import pytest

from rules.common.abilities.model import Ability, Duration, Effect
from rules.common.documents import plain, typed
from rules.engine.upgrading import Versions
from rules.percentile.combat.attack_rolls import attack_test
from rules.percentile.downtime.checks import SimpleTest
from rules.percentile.downtime.rest import Rest
from rules.percentile.presentation import odds
from rules.percentile.sheet.entries import Supply, Weapon
from tests.rules.percentile.helpers import SYSTEM, Duel, between_fights, sheet


def having(*abilities, **changes):
    return sheet(abilities=plain(abilities), **changes)


def always(does, about, amount=0, **more):
    return Ability(f"{does} {about}", effects=(Effect(does, about, amount),), **more)


def on_a_hit(*effects, on="target", **more):
    return Ability("Bite", "hit", effects, on=on, **more)


def test_modifiers_reach_the_test_the_damage_and_the_armour():
    hero = having(
        always("modifier", "weapon_skill", 10), always("modifier", "attack", 10), always("modifier", "damage", 3)
    )
    duel = Duel(hero, having(always("modifier", "armour", 2))).attack("none", 45)
    assert duel.foe.wounds == 12 - (7 + 3 + 1 - 3 - 2)


def test_a_weapons_bonus_counts_only_for_that_weapon():
    keen = Weapon(id="keen", name="Keen", abilities=(Ability(effects=(Effect("modifier", "attack", 20),)),))
    duel = Duel(sheet(gear__weapons=[plain(keen), plain(SYSTEM.starters["axe"])]))
    assert [attack_test(duel.board, duel.hero, duel.foe, one).target for one in duel.hero.weapons] == [50, 30, 30]


def test_a_reroll_takes_back_a_fumble_and_counts_in_the_odds():
    duel = Duel(having(always("reroll", "attack", uses=1)))
    sword = duel.hero.weapons[0]
    assert odds.hit_chance(duel.board, duel.hero, duel.foe, sword, "none") == pytest.approx(1 - 0.7**2)
    assert odds.losses(duel.board, duel.hero, duel.foe, sword, "none")[0] == pytest.approx(0.7**2)
    duel.attack("none", 99, 25)
    assert (duel.foe.wounds, duel.hero.oops) == (7, "")
    assert SimpleTest("hero", "melee").chance(duel.board) == pytest.approx(0.3)


def test_what_a_double_adds_counts_in_the_odds():
    duel = Duel(having(always("modifier", "test", 20, dice_show="double")))
    assert SimpleTest("hero", "lore").chance(duel.board) == pytest.approx(0.32)
    assert duel.rule(SimpleTest("hero", "lore")).roll(44).board.passed


def test_an_extra_action_comes_at_once_and_leaves_the_move():
    shout = Ability("Shout", "action", (Effect("remind", words="Loud"),))
    duel = Duel(having(on_a_hit(Effect("extra_action"), on="self", uses=1), shout)).attack("none", 25, goes_on=True)
    assert duel.menu.title == "Extra Action"
    duel.say(do="ability", ability="Shout")
    assert (duel.prompt.owner, duel.menu.title) == ("hero", "Move")


def test_an_ability_takes_the_action_and_unsoaked_harm_ignores_toughness():
    bolt = Ability("Bolt", "action", (Effect("harm", "unsoaked", 5),), on="target", range=30)
    duel = Duel(having(bolt), apart=4).say(do="ability", ability="Bolt", target="foe")
    assert (duel.foe.wounds, duel.menu.title) == (7, "Move")


def test_stunned_with_a_duration_is_not_shaken_off():
    duel = Duel(having(on_a_hit(Effect("condition", "stunned", lasts=Duration("rounds", 3))))).attack("none", 25)
    stunned = {}
    while duel.board.round < 5:
        stunned[duel.board.round] = duel.foe.stunned
        duel.say(do="end")
    assert stunned == {1: 1, 2: 1, 3: 1, 4: 0}


def test_a_night_gives_uses_back():
    hero = sheet(vitals__uses_spent=[{"name": "Luck", "count": 1, "renews": "long_rest"}])
    assert between_fights(Rest(("hero",)), hero).hero.uses_spent == ()


def test_figures_set_outright_and_settings_are_used():
    foe = sheet(outright={"wounds": 200, "toughness_bonus": 20, "least_armour": 4})
    duel = Duel(foe=foe, options={"least_wounds": 3, "advantage_bonus": 5}).attack("none", 25)
    assert (duel.foe.wounds, attack_test(duel.board, duel.hero, duel.foe, duel.hero.weapons[0]).target) == (197, 35)


@pytest.mark.parametrize(
    ("id", "old"),
    [("surgeons-cordial", {"heals": 3, "adds_toughness": True}), ("field-dressing", {"cures": ["bleeding"]})],
)
def test_the_first_releases_fields_become_abilities(id, old):
    stored = {"id": id, "name": "Old"} | old
    SYSTEM.upgrader.upgrade(stored, Supply, Versions())
    assert typed(stored, Supply).abilities == SYSTEM.starters[id].abilities
