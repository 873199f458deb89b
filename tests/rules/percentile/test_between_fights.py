import pytest

from rules.common.documents import plain, typed
from rules.common.entries import ReadyMade
from rules.engine.errors import Illegal, Malformed
from rules.percentile.downtime.checks import OpposedTest, SimpleTest
from rules.percentile.downtime.rest import Rest
from rules.percentile.downtime.treatment import BleedUntended, TreatBetweenFights
from rules.percentile.gm.rulings import GiveCritical
from rules.percentile.sheet.critical_tables import CriticalTable, OopsTable
from rules.percentile.sheet.entries import Weapon
from tests.rules.percentile.helpers import SYSTEM, Duel, between_fights, sheet


def table(*spans):
    rows = [{"low": low, "high": high, "name": name} for (low, high), name in zip(spans, "ABC", strict=False)]
    return {"id": "own", "name": "Own", "rows": rows}


def test_pc1_wounds_skills_and_armour_follow_from_the_sheet():
    gerrit = SYSTEM.sheet(SYSTEM.starters["gerrit"].sheet)
    assert (gerrit.max_wounds, gerrit.scores["melee"]) == (3 + 2 * 4 + 3, 39 + 20)
    assert (gerrit.armour_points["left_arm"], gerrit.armour_points["left_leg"]) == (2, 0)


def test_pc1_advances_are_limited_and_the_ready_made_have_spent_theirs():
    assert [path for path, _ in SYSTEM.problems(SYSTEM.sheet(sheet(advances__melee=61)))] == ["advances"]
    heroes = [entry for entry in SYSTEM.starter_entries() if isinstance(entry, ReadyMade)]
    assert [SYSTEM.sheet(hero.sheet).advances_left for hero in heroes] == [0] * 4


def test_pc2_the_odds_come_first():
    assert SimpleTest("hero", "lore", 20).outlook(Duel().live.board) == "50% to pass: the target is 50."


@pytest.mark.parametrize(("stranger", "wins"), [(29, True), (30, False)])
def test_pc3_a_full_tie_goes_to_a_stranger_who_defends(stranger, wins):
    duel = between_fights(OpposedTest("hero", stranger=stranger), sheet(), 30, stranger)
    assert duel.live.board.passed is wins


def test_pc19_the_untended_bleed_and_pass_out():
    assert (
        between_fights(BleedUntended(("hero",), 4), sheet(vitals__wounds=2, vitals__bleeding=1)).hero.life
        == "unconscious"
    )


def test_pc20_treatment_brings_the_unconscious_round():
    hero = between_fights(
        TreatBetweenFights("foe", "hero"), sheet(vitals__wounds=0, vitals__life="unconscious"), 50
    ).hero
    assert (hero.wounds, hero.life, hero.prone) == (1, "conscious", False)


def test_pc20_rest_mends_only_what_has_been_treated():
    injuries = [{"name": "Crack", "harm": "sore"}, {"name": "Nick"}]
    hero = between_fights(Rest(("hero",)), sheet(vitals__wounds=2, vitals__injuries=injuries)).hero
    assert (hero.wounds, [injury.name for injury in hero.injuries]) == (5, ["Crack"])
    with pytest.raises(Illegal, match="Bleeding"):
        between_fights(Rest(("hero",)), sheet(vitals__bleeding=1))
    home = between_fights(SYSTEM.economy.days_at_home(("hero",), 2), sheet(vitals__injuries=injuries))
    assert (home.hero.injuries, home.live.board.clock) == ((), 2 * 24 * 60)


@pytest.mark.parametrize(
    ("kind", "spans", "message"),
    [
        (CriticalTable, [], "at least one row"),
        (CriticalTable, [(2, None)], "must start at 1"),
        (CriticalTable, [(1, 30), (32, None)], "gap between “A” and “B”: no row has 31"),
        (CriticalTable, [(1, 30), (30, None)], "“A” and “B” overlap: both cover 30"),
        (CriticalTable, [(1, None), (30, None)], "overlap"),
        (CriticalTable, [(1, 30), (31, 20)], "backwards"),
        (CriticalTable, [(1, 100)], "no upper limit"),
        (OopsTable, [(1, 99)], "must end at 100"),
    ],
)
def test_pc22_a_table_has_one_row_for_every_roll(kind, spans, message):
    with pytest.raises(Malformed, match=message):
        typed(table(*spans), kind)


def test_pc22_a_campaigns_table_is_used_and_ours_stands_in_for_the_rest():
    own = plain(typed(table((1, 50), (51, None)), CriticalTable))
    duel = Duel(tables={"critical-table": [own], "oops-table": []})
    duel.rule(GiveCritical(("foe",), "body")).roll(51).rule(GiveCritical(("foe",), "head")).roll(1)
    assert [injury.name for injury in duel.foe.injuries] == ["B", "Split brow"]


def test_pc22_a_ranged_weapon_has_a_range():
    with pytest.raises(Malformed, match="needs a range"):
        typed({"id": "sling", "name": "Sling", "skill": "ranged"}, Weapon)
