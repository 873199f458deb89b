"""Each system comes with enough for a campaign, and with nothing that its editor would refuse."""

from collections import Counter
from typing import get_args

import pytest

from rules.common.abilities.flaws import Setting, flaws
from rules.common.entries import Creature, Endowed
from rules.last_war.sheet.skills import SKILLS as LAST_WAR_SKILLS
from rules.mastery.sheet.terms import MagicForm
from rules.registry import SYSTEMS
from rules.steel_age.sheet.entries import PERK_PATHS
from rules.steel_age.sheet.skills import OMENS

AT_LEAST = {
    "steel-age": {"perk": 60, "foe": 40},
    "last-war": {"spell": 30, "foe": 24, "resource": 1, "vehicle": 1},
    "mastery": {"spell": 20, "foe": 20},
    "percentile": {"foe": 20},
    "position": {"foe": 16},
}


def starters(system, kind):
    return [one for one in SYSTEMS[system].starter_entries() if one.kind == kind]


@pytest.mark.parametrize("system", AT_LEAST)
def test_there_are_enough_of_each_kind(system):
    assert [kind for kind, least in AT_LEAST[system].items() if len(starters(system, kind)) < least] == []


@pytest.mark.parametrize("path", OMENS)
def test_a_path_has_six_workings_over_four_tiers_and_two_are_for_outside_a_fight(path):
    workings = [one for one in starters("steel-age", "working") if one.path == path]
    assert len(workings) >= 6
    assert {one.tier for one in workings} == {1, 2, 3, 4}
    assert sum(not one.is_for_fights for one in workings) >= 2


def test_every_path_has_perks_and_every_martial_one_a_masters():
    perks = starters("steel-age", "perk")
    assert {one.path for one in perks} == set(PERK_PATHS)
    assert {one.path for one in perks if one.is_martial} <= {one.path for one in perks if one.rank == "master"}


def test_steel_age_has_six_bosses():
    assert sum(one.grade == "boss" for one in starters("steel-age", "foe")) >= 6


def test_the_last_war_has_three_techniques_a_skill_and_armor_of_every_tier():
    techniques = Counter(one.skill for one in starters("last-war", "technique"))
    assert [skill for skill in LAST_WAR_SKILLS if techniques[skill] < 3] == []
    assert {one.tier for one in starters("last-war", "armor")} == {1, 2, 3, 4, 5}


def test_mastery_has_spells_of_every_form():
    assert {one.form for one in starters("mastery", "spell")} == set(get_args(MagicForm))


def flaws_of(system, entry, conditions, foes):
    yield from (text for _, text in entry.flaws())
    is_endowed = isinstance(entry, Endowed)
    held = entry.abilities if is_endowed else system.sheet(entry.sheet).abilities if isinstance(entry, Creature) else ()
    for ability in held:
        others = [one for one in held if one is not ability]
        setting = Setting(system.abilities, conditions, foes, others, entry.name if is_endowed else "", is_endowed)
        yield from (flaw.text for flaw in flaws(ability, setting))


@pytest.mark.parametrize("id", AT_LEAST)
def test_no_entry_or_ability_has_a_flaw(id):
    system, named = SYSTEMS[id], [{one.id for one in starters(id, kind)} for kind in ("condition", "foe")]
    assert [(one.id, flaw) for one in system.starter_entries() for flaw in flaws_of(system, one, *named)] == []
