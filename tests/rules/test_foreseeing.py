"""Odds count the harm that a hit sets off, and say which reaction they leave out."""

import pytest
from msgspec.structs import replace

from rules.common.abilities.foreseeing import unless_it_reacts
from rules.common.abilities.model import Ability, Effect, Save
from rules.mastery.presentation import odds as mastery_odds
from rules.registry import SYSTEMS
from rules.steel_age.presentation import odds
from tests.rules.test_abilities_everywhere import setup

PARRY = Ability("Parry", "reaction", (Effect("reroll"),), reacts_to="attacked")


def duel(system, *abilities):
    board = SYSTEMS[system].muster(setup(SYSTEMS[system], abilities))
    return board, board.fighters["hero4"], board.fighters["foe4"]


def mean(losses):
    return sum((loss or 0) * share for loss, share in losses.items())


def test_a_press_counts_harm_on_a_hit_by_the_chance_that_it_is_not_resisted():
    sting = Ability("Sting", "hit", (Effect("harm", "unresisted", dice="1d4"),), on="target")
    plain = odds.press_odds(*duel("steel-age"))
    hits, save = 1 - plain[None], Save("acrobatics", 8)

    def added(ability):
        return (mean(odds.press_odds(*duel("steel-age", ability))) - mean(plain)) / hits

    board, _, foe = duel("steel-age")
    resists = SYSTEMS["steel-age"].abilities.save_chance(board, foe, save)
    assert 0 < resists < 1
    assert added(sting) == pytest.approx(2.5)
    assert added(replace(sting, save=save, halves=True)) == pytest.approx(2.5 * (1 - resists) + 1 * resists)
    assert added(replace(sting, when="wounding_hit")) == pytest.approx(2.5 * (hits - plain.get(0, 0)) / hits)
    assert added(replace(sting, only_while="prone")) == pytest.approx(0)


def test_masterys_damage_counts_it_too():
    def spread(*abilities):
        board, hero, foe = duel("mastery", *abilities)
        return mastery_odds.damage_spread(board, hero, hero.weapon, foe, defended=False)

    sting = Ability("Sting", "hit", (Effect("harm", "void", 3),), on="target")
    assert mean(spread(sting)) - mean(spread()) == pytest.approx(3 * (1 - spread().get(0, 0)), abs=1e-4)


def test_odds_name_a_reaction_only_to_those_who_may_know_of_it():
    board, hero, foe = duel("steel-age", PARRY)
    assert odds.of_melee(board, foe, hero).endswith(", unless hero4 uses Parry")
    assert odds.of_melee(board, hero, foe) == ""
    without = duel("steel-age")
    board.open_odds = without[0].open_odds = True
    assert odds.of_melee(board, hero, foe) == odds.of_melee(*without)
    assert odds.of_melee(*without).endswith(" if no reaction")
    foe.shows = without[2].shows = "figures"
    assert (unless_it_reacts(board, hero, foe), unless_it_reacts(*without)) == (", unless foe4 uses Parry", "")
