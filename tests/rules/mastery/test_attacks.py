import pytest

from rules.engine.errors import Illegal
from rules.engine.maps import Ground
from rules.mastery.combat import attack_rolls
from rules.mastery.gm.harm import Harm
from rules.mastery.gm.rulings import SetWeather
from tests.rules.mastery.helpers import StagedFight, foe, hero, wounds


def melee(*others, ours={}, theirs={}, weapon="dagger", **more):  # noqa: B006
    ada = hero("a", (5, 5), gear__weapon=f"@{weapon}", masteries={"blades": 5}, **ours)
    return StagedFight(ada, foe("z", (6, 5), **theirs), *others, **more).declare("a", weapon=weapon)


def formulas(table):
    return [roll.formula for roll in attack_rolls.attack_rolls(table.board, table["a"], table["a"].weapon, table["z"])]


def test_ma15_a_stance_moves_every_pool():
    assert formulas(melee().declare("a", stance="striking")) == ["1d6!", "1d8!"]
    assert formulas(melee().declare("a", stance="stable")) == ["1d3!", "1d4!"]


def test_ma18_single_adds_its_level():
    table = StagedFight(hero("a", (5, 5), gear__weapon="@dagger", masteries={"single": 2}), foe("z", (6, 5)))
    assert formulas(table)[0] == "1d4! + 2"


def test_ma18_ma24_dual_wield_strikes_twice_and_only_the_first_flanks():
    table = melee(hero("b", (7, 5)), ours={"gear__second": "@dagger"}).act("a", "attack", target="z")
    assert table.say(yes=False).rolls[0].formula == "1d4! + 2"
    assert table.roll(1, 1).say(yes=False).rolls[0].formula == "1d4!"
    assert table["a"].ap == 1


@pytest.mark.parametrize(("order", "left"), [("always", (7, 8)), ("never", (12, 3))])
def test_ma18_a_shield_may_take_the_wear(order, left):
    table = melee(theirs={"gear__shield": "@targe", "gear__armor": "@gambeson", "orders__shield": order})
    table.do(Harm("z", 6, "cutting"))
    assert (table["z"].shield_durability, table["z"].durability) == left


def test_ma19_ma24_cover_and_height_come_from_the_map():
    def shot(cover):
        ground = [Ground((0, 5), height=1), Ground((5, 5), cover=cover)]
        table = StagedFight(hero("a", (0, 5), gear__weapon="@shortbow"), foe("z", (6, 5)), ground=ground)
        return table.declare("a", weapon="shortbow").act("a", "attack", target="z")

    assert "misses" in shot(1).roll(3).told()
    assert shot(2).roll(4).rolls[0].formula == "1d6!"
    with pytest.raises(Illegal, match="Cover"):
        shot(3)


def test_ma20_a_crossbow_must_be_spanned_and_not_beside_an_enemy():
    table = melee(weapon="crossbow").act("a", "attack", target="z").roll(1)
    with pytest.raises(Illegal, match="can't span"):
        table.act("a", "span")


def test_ma23_ma25_a_magical_portion_skips_durability_and_both_are_engaged():
    table = melee(weapon="ember-blade", theirs={"gear__armor": "@mail"}).act("a", "attack", target="z")
    table.say(yes=False).roll(3, 3).roll(2)
    assert (table["z"].durability, table["z"].health, table["z"].engaged, table["a"].engaged) == (
        16,
        18,
        ("a",),
        ("z",),
    )


def test_ma26_a_standing_answer_is_kept_and_not_asked_again():
    table = melee().act("a", "attack", target="z").say(yes=False, stands=True).roll(1, 1)
    assert table["z"].sheet.orders.defend == "never"
    assert table.act("a", "attack", target="z").asked == ("a", "tier")


def test_ma26_leaving_reach_draws_a_reprisal_and_circling_does_not():
    assert melee().act("z", "move", to=(6, 6)).asked is None
    table = melee().act("z", "move", to=(9, 5))
    assert (table.asked, table["z"].at) == (("a", "reprisal"), (6, 5))
    assert table.say(yes=True).say(yes=False).roll(1, 1)["z"].at == (9, 5)


def test_ma26_an_enemy_closing_in_offers_a_move():
    table = StagedFight(hero("a", (5, 5), orders__react="ask"), foe("z", (8, 5))).act("z", "move", to=(6, 5))
    table.say(do="move", to=(2, 5)).say(yes=False)
    assert (table["a"].at, table["a"].ap) == ((2, 5), 1)


def test_ma26_a_tossed_weapon_can_be_caught():
    table = melee(hero("b", (2, 5))).declare("a", also=("interact",)).act("a", "toss", target="b").say(yes=True)
    assert (table["a"].weapon.id, table["b"].weapon.id, table["b"].ap) == ("unarmed", "dagger", 1)


def walk(*ground):
    table = StagedFight(hero("a", (0, 0)), foe("z", (9, 9)), ground=ground)
    return table.act("a", "move", path=[(1, 0), (2, 0), (3, 0)])


def test_ma28_a_slip_on_unstable_ground_ends_the_move():
    table = walk(Ground((2, 0), "unstable", detail=("8",))).roll((3, 4))
    assert (table["a"].at, table["a"].prone) == ((2, 0), True)


@pytest.mark.parametrize(("when", "health"), [("entering", 19), ("moving", 17), ("ending", 20)])
def test_ma28_a_hazard_hurts_as_it_is_set(when, health):
    assert walk(*[Ground((x, 0), "hazardous", detail=("fire", when)) for x in (1, 2, 3)])["a"].health == health


def test_ma33_the_blinded_must_find_their_enemy():
    table = melee(ours={"vitals__blinded": True}).act("a", "attack", target="z").roll((3, 3)).say(yes=False)
    assert [roll.formula for roll in table.rolls] == ["1d3", "1d4"]


def test_ma39_an_aching_scar_strains_only_in_the_wet():
    scarred = {"traumas": wounds("painful_scar")}
    assert melee(ours=scarred).act("a", "attack", target="z").asked == ("z", "defend")
    assert melee(ours=scarred).do(SetWeather()).act("a", "attack", target="z").asked == ("a", "strain")


def test_ma40_one_hand_holds_one_thing():
    assert melee(ours={"traumas": wounds("arm"), "gear__shield": "@targe"})["a"].sheet.shield is None
    with pytest.raises(Illegal, match="two hands"):
        melee(weapon="maul", ours={"traumas": wounds("arm")}).act("a", "attack", target="z")


@pytest.mark.parametrize(("switches", "life"), [((), "dead"), (("foes_linger",), "fighting_on")])
def test_ma34_an_unnamed_foe_just_dies(switches, life):
    assert melee(theirs={"nature__named": False}, switches=switches).do(Harm("z", 20))["z"].life == life
