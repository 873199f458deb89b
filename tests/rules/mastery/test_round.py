import pytest

from rules.common.documents import plain
from rules.engine.errors import Illegal
from rules.mastery.combat.rounds import Round
from rules.mastery.combat.turns import FireTrigger
from rules.mastery.gm.harm import SetCondition
from rules.mastery.gm.rulings import SetAp
from tests.rules.mastery.helpers import MASTERY, StagedFight, entry, foe, hero


def duel(**ours):
    return StagedFight(hero("a", (5, 5), **ours), foe("z", (6, 5), gear__weapon="@maul"), from_the_start=True)


def test_ma7_an_ambush_is_against_stealth_and_helper_and_spares_the_forewarned():
    leader = hero("a", (0, 0), traits=("ambusher",), masteries={"stealth": 4})
    foes = foe("y", (9, 9)), foe("z", (9, 8)), foe("warned", (9, 7), traits=("forewarned",))
    table = StagedFight(leader, hero("b", (0, 1), masteries={"helper": 2}), *foes, from_the_start=True)
    assert table.live.suggestion(table.live.prompts[0].question)["dc"] == 9
    table.say(dc=10, exempt=["y"]).roll((2, 3))
    assert [table[id].impaired for id in ("y", "z", "warned")] == [0, 3, 0]


def test_ma9_a_foes_declaration_is_shown_only_as_it_acts():
    table = duel().say().say(weapon="maul", stance="stable").roll(1)
    assert "Maul" not in table.told() + str(plain(MASTERY.scene(table.board, gm=False)))
    assert "Maul, Stable stance" in table.say(do="end").told()


@pytest.mark.parametrize("action", [{"do": "attack", "target": "z"}, {"do": "light"}, {"do": "skill"}])
def test_ma9_only_what_was_declared_can_be_done(action):
    with pytest.raises(Illegal, match="declared"):
        duel().say().say().roll(1).say(**action)


def test_ma9_the_switch_frees_interactions():
    table = StagedFight(hero("a", (0, 0), gear__weapon="@mace"), foe("z", (9, 9)), switches=("free_deeds",))
    assert table.act("a", "stow")["a"].ap == 1


def test_ma10_a_side_picks_its_own_order():
    table = (
        StagedFight(hero("a", (0, 0)), hero("b", (0, 1)), foe("z", (9, 9)), from_the_start=True)
        .say()
        .say()
        .say()
        .roll(1)
    )
    assert table.say(do="wait", target="b").asked == ("b", "action")
    assert table.say(do="end").asked == ("a", "action")
    assert table.say(do="end").asked == ("z", "action")


def test_ma11_switching_style_takes_the_slower_of_both():
    ada = hero("a", (0, 0), gear__weapon="@dagger", gear__shield="@heater")
    table = StagedFight(ada, foe("z", (9, 9)), from_the_start=True, options={"shield": "slow"})
    assert table.say(weapon="dagger", style="single").say()["a"].now.speed == "slow"


def test_ma12_a_trigger_spends_its_own_ap_and_leaves_the_rest():
    table = duel().say(weapon="unarmed", plan="trigger", words="he swings").say(weapon="maul").roll(1).say(do="end")
    table.do(FireTrigger("a")).say(do="attack", target="z").say(yes=False).roll(2)
    assert (table["z"].health, table["a"].ap, table["a"].now.held, table.asked) == (18, 1, 0, ("z", "action"))


def test_ma12_the_gm_is_asked_before_a_trigger_lapses():
    table = duel().say(plan="trigger", committed=2).say().roll(1).say(do="end")
    assert table.asked == ("gm", "trigger")
    assert "never came" in table.say(yes=False).told()


def test_ma13_a_long_task_accrues_ap_and_the_gm_can_shorten_it():
    bearer = hero("a", (0, 0), gear__quick=[entry("torch"), entry("tinderbox")])
    table = StagedFight(bearer, foe("z", (9, 9))).declare("a", also=("interact",)).act("a", "tinderbox")
    assert "flame" not in table.told()
    assert "flame" in table.do(SetAp("a", 2, longer=-2)).act("a", "tinderbox").told()


@pytest.mark.parametrize(("shield", "left"), [("@heater", 0), ("@targe", 1)])
def test_ma14_a_strapped_shield_costs_an_ap_to_put_off(shield, left):
    ada = hero("a", (0, 0), gear__weapon="@dagger", gear__shield=shield, gear__belt=[entry("maul")])
    table = StagedFight(ada, foe("z", (9, 9))).declare("a", weapon="maul", style="two_handed").act("a", "ready")
    assert (table["a"].ap, table["a"].weapon.id, table["a"].sheet.shield) == (left, "maul", None)
    assert [dropped.weapon.id for dropped in table.board.litter] == ["dagger"]


def test_ma15_deflect_gives_three_free_defenses_and_no_counterattack():
    table = duel().say(plan="deflect").say(weapon="unarmed").roll(4).say(do="attack", target="a")
    table.say(yes=True).roll(1).roll(3)
    assert (table["a"].now.deflections, table["a"].ap, table.asked) == (2, 0, ("z", "action"))


def test_ma15_covering_fire_shoots_a_mover_with_impotence():
    table = StagedFight(hero("a", (0, 0), gear__weapon="@shortbow"), foe("z", (6, 0)))
    table.declare("a", weapon="shortbow", plan="covering_fire").act("a", "covering_fire", target="z")
    assert table.act("z", "move", to=(5, 0)).roll(3).rolls[0].formula == "1d3!"


def test_ma33_a_tiered_condition_falls_each_round_unless_held():
    table = StagedFight(hero("a", (0, 0), vitals__infected=2), foe("z", (9, 9)))
    table.do(SetCondition("a", "other", 2, name="Shaken")).do(SetCondition("a", "impaired", 1, held=True)).do(Round())
    assert (table["a"].labels[0].tier, table["a"].impaired, table["a"].infected) == (1, 1, 2)
