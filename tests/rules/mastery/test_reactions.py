import pytest

from rules.engine.errors import Illegal
from rules.mastery.combat.attack_rolls import defense_roll
from rules.mastery.combat.turns import React
from tests.rules.mastery.helpers import StagedFight, entry, foe, hero


def caster(id, at, *spells, **more):
    return hero(id, at, magan=9, spells=[entry(spell) for spell in spells], **more)


def attacked(*party):
    return StagedFight(*party, foe("z", (6, 5))).declare("z", weapon="unarmed").act("z", "attack", target="a")


def test_ma52_a_ward_comes_before_the_defense_and_costs_ap_and_magan():
    table = attacked(caster("a", (5, 5), "pretermit", "cinder"))
    menu = table.live.prompts[0].question.menu(table.board)
    assert [one.odds for one in menu.choices[0].options] == ["resistance stops 8, in place of 0", "", ""]
    with pytest.raises(Illegal, match="can't be cast"):
        table.say(spell="cinder")
    assert table.say(spell="pretermit").asked == ("a", "defend")
    table.say(yes=False).roll(3)
    assert (table["a"].health, table["a"].ap, table["a"].magan) == (20, 1, 6)


def test_ma52_an_ally_can_ward_but_not_with_a_spell_for_themselves():
    table = attacked(hero("a", (5, 5)), caster("b", (2, 5), "bolster"), caster("c", (2, 6), "pretermit"))
    assert table.asked == ("b", "ward")
    assert "stops" in table.say(spell="bolster").say(yes=True).roll(3).roll(1).told()


def test_ma52_a_ward_loses_the_spell_that_was_declared():
    table = StagedFight(caster("a", (5, 5), "bolster", "cinder"), foe("z", (6, 5))).declare("a", spell="cinder")
    table.declare("z", weapon="unarmed").act("z", "attack", target="a").say(spell="bolster")
    assert (table["a"].now.casting, table["a"].magan) == ("", 6)


@pytest.mark.parametrize(("spell", "asked"), [("backlash", ("a", "spell")), ("", ("a", "counter"))])
def test_ma52_a_spell_can_take_the_place_of_a_counterattack(spell, asked):
    table = attacked(caster("a", (5, 5), "backlash")).say(yes=True).roll(1).roll(3)
    assert table.asked == ("a", "cast_back")
    assert table.say(spell=spell).asked == asked
    if spell:
        assert (table.roll(7)["z"].health, table["a"].ap, table.asked) == (13, 0, None)


def test_ma51_a_shield_is_no_help_from_behind_until_its_bearer_turns():
    guard = hero("a", (5, 5), gear__weapon="@mace", gear__shield="@heater")
    table = StagedFight(guard, foe("y", (4, 4)), foe("x", (5, 4)), foe("z", (6, 5), orders__defend="never"))

    def defenses():
        return [defense_roll(table.board, table["a"], table[id], table[id].weapon).formula for id in "zxy"]

    assert defenses() == ["1d4! + 4"] * 3
    table.declare("a", weapon="mace").act("a", "attack", target="z").roll(1)
    assert defenses() == ["1d4! + 4", "1d4! + 4", "1d4"]
    with pytest.raises(Illegal, match="behind"):
        table.do(React("a")).say(do="turn", target="x")
    table.say(do="turn", target="y")
    assert (defenses(), table["a"].ap) == (["1d4", "1d4! + 4", "1d4! + 4"], 0)


def ambushed(*party):
    lurker = foe("z", (9, 9), traits=("ambusher",), nature__ambush=6)
    return StagedFight(*party, lurker, from_the_start=True).say(dc=6)


@pytest.mark.parametrize(("faces", "asked"), [((3, 3), ("b", "startle")), ((3, 2), ("a", "startle"))])
def test_ma53_danger_sense_saves_only_its_owner(faces, asked):
    table = ambushed(hero("a", (0, 0), masteries={"alertness": 3}), hero("b", (0, 1)))
    assert table.roll(faces).asked == asked


@pytest.mark.parametrize(("in_time", "asked"), [(True, ("a", "declare")), (False, ("b", "alertness"))])
def test_ma53_a_watchmans_warning_gives_what_the_gm_decides(in_time, asked):
    table = ambushed(hero("a", (0, 0), traits=("watchman",), masteries={"alertness": 3}), hero("b", (0, 1)))
    assert table.roll((3, 3)).say(yes=in_time).asked == asked
