"""What the table suggests, and what it says of the odds."""

import pytest

from rules.engine.maps import Ground
from rules.mastery.combat import tactics
from rules.mastery.combat.attacks import OfferDefense
from rules.mastery.combat.turns import FireTrigger, StartTurn
from rules.mastery.gm.rulings import SetAp
from rules.mastery.presentation import odds
from tests.rules.mastery.helpers import StagedFight, entry, foe, hero


def charge(ground):
    table = StagedFight(hero("a", (5, 5)), foe("z", (10, 5)), ground=ground).declare("a", weapon="unarmed")
    return tactics.choose_action(table.board, table["a"]).path


@pytest.mark.parametrize("terrain", ["hazardous", "unstable"])
def test_tactics_walk_round_bad_ground(terrain):
    patch = [(7, 4), (7, 5), (7, 6)]
    path = charge([Ground(at, terrain) for at in patch])
    assert path[-1][0] == 9
    assert not set(path) & set(patch)


def test_tactics_cross_bad_ground_when_there_is_no_way_round():
    assert charge([Ground((6, y), "hazardous") for y in range(20)])[-1][0] == 9


def test_odds_count_a_magical_extra_only_when_the_blow_lands():
    armor = entry("gambeson") | {"mundane": 2, "resists": []}

    def spread(weapon):
        table = StagedFight(hero("a", (5, 5), gear__weapon=weapon), foe("z", (6, 5), gear__armor=armor))
        return odds.damage_spread(table.board, table["a"], table["a"].weapon, table["z"], defended=False)

    magical, mundane = spread("@ember-blade"), spread(entry("ember-blade") | {"abilities": []})
    assert 0 < magical[0] == pytest.approx(mundane[0])
    assert magical.get(1, 0) == 0 < mundane[1]


def test_the_odds_of_a_defense_know_that_covering_fire_is_weaker():
    archer = hero("a", (5, 5), gear__weapon="@shortbow", tiers__physique=5, masteries={"bows": 5})
    table = StagedFight(archer, foe("z", (9, 5), gear__shield="@targe"))
    aimed, hurried = (
        OfferDefense("z", "a", table["a"].weapon, hurried=so).menu(table.board).text for so in (False, True)
    )
    assert aimed.endswith("in place of 9.")
    assert hurried.endswith("in place of 8.")


def test_ma9_a_foe_that_only_waits_keeps_its_trigger_sealed_until_it_fires():
    table = StagedFight(hero("a", (5, 5)), foe("z", (6, 5))).declare(
        "z", plan="trigger", committed=2, words="a bell rings"
    )
    table["z"].ap, table["z"].now.held, table["z"].now.shown = 0, 2, False
    assert "bell" not in table.do(StartTurn("z")).told()
    assert "bell" in table.do(FireTrigger("z")).told()
    options = table.live.prompts[0].question.menu(table.board).choices[0].offered
    assert next(one.hint for one in options if one.label == "End turn") == "The held AP are lost"


def test_interrupting_a_spell_leaves_the_ap_alone():
    table = StagedFight(hero("a", (5, 5), magan=9, spells=[entry("cinder")]), foe("z", (9, 5))).declare(
        "a", spell="cinder"
    )
    table.do(SetAp("a", interrupts=True))
    assert (table["a"].ap, table["a"].now.casting) == (2, "")
