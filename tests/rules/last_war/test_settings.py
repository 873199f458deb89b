import pytest

from rules.engine.errors import Illegal
from rules.last_war.downtime.rest import ShortRest
from rules.last_war.gm.harm import GiveCondition, Harm, Heal
from tests.rules.last_war.helpers import StagedFight, foe, hero, knowing


def test_the_prices_of_dice_are_settings():
    fight = StagedFight(hero(sheet=knowing("ember-dart")), foe(), options={"channel_mana": 1, "defense_mana": 8})
    fight.use("spell-ember-dart", buy=2).roll(2, (1, 1, 1))
    assert fight.offered["Ward"].then.label == "Buy dice, at 8 Mana each"
    fight.say(method="ward", buy=1)
    assert (fight["ada"].mana, fight["grub"].mana) == (7, 0)


def test_the_tn_of_a_spells_test_is_a_setting():
    fight = StagedFight(hero(sheet=knowing("knit") | {"vitals.resolve": 1}), foe(), options={"feat_tn": 7})
    assert fight.offered["Knit"].then.options[0].odds == "25% to pass"
    assert fight.use("spell-knit", "ada").roll(6)["ada"].resolve == 1


def test_the_tn_of_a_death_test_is_a_setting():
    fight = StagedFight(hero(), foe(), options={"death_tn": 2}).rule(Harm(("ada",), 8))
    assert fight.say(trust=True).roll(2)["ada"].near_death


def test_the_limit_of_corruption_and_the_cost_of_standing_are_settings():
    fight = StagedFight(hero(), foe(), options={"spirit_limit": 2, "shift_feet": 15})
    fight.rule(Heal(("ada",), corruption=2)).rule(GiveCondition(("ada",), "prone")).say(do="stand")
    assert (fight["ada"].hope, fight["ada"].moved) == (False, 15)


def test_the_number_of_short_rests_is_a_setting():
    with pytest.raises(Illegal, match="has had a Short Rest"):
        StagedFight(hero(sheet={"vitals.short_rests": [0]}), steps=[ShortRest(("ada",))], options={"short_rests": 1})
