"""The paths outside combat, their perks, and the birth month (SA-110 to SA-112)."""

from functools import cache

import pytest

from rules.common.documents import plain
from rules.steel_age.downtime.checks import Check, ContactRequest, DefendedCheck, Revive, StopBleeding
from rules.steel_age.downtime.hunger import go_without
from rules.steel_age.downtime.rest import Rest
from rules.steel_age.downtime.travel.journey import Journey
from rules.steel_age.sheet.creation import RollBirthMonth
from rules.steel_age.sheet.entries import PERK_PATHS
from rules.steel_age.sheet.paths import PATH_BONUSES
from rules.steel_age.sheet.skills import SKILLS
from tests.rules.steel_age.helpers import BLEEDING, HIGH, LOW, SYSTEM, between_fights, hero

PERKS = {one.id: one for one in SYSTEM.starter_entries() if one.kind == "perk" and not one.is_martial}
ALONE = ("Ada",)


def ada(path=None, perks=()):
    edits = {"ranks": dict.fromkeys(SKILLS, "skilled"), "paths": {PERK_PATHS[path]: path} if path else {}}
    return hero("Ada", health=5, edits=edits | {"perks": plain(perks), "contacts": {"a": {"name": "Ulf"}}})


def journey(**route):
    return lambda board: Journey(ALONE, **route).outlook(board)


def task(name):
    return lambda board: SYSTEM.checks.chance(board, "Ada", name)


def hunger_after_three_days(board):
    fighter = board.fighters["Ada"].copy()
    for _ in range(3):
        go_without(fighter)
    return fighter.sheet.upkeep.hunger


def health_after_a_night(board):
    sleeper = hero("Ada", edits=SYSTEM.sheets(board)["Ada"])
    return between_fights([Rest(ALONE, "night")], sleeper).board.fighters["Ada"].health


# For each thing that a path or a perk can name, what the table makes of it.
SEEN = {
    **{name: task(name) for name in ("sneak", "pick", "force", "find", "disarm", "avoid")},
    **{name: Check("Ada", name).chance for name in ("persuasion", "streetwise", "craft")},
    **dict.fromkeys(["guide", "forage", "mouths", "walking_miles"], journey(ground="hills")),
    **dict.fromkeys(["navigate", "sailing_miles"], journey(ground="water")),
    **dict.fromkeys(["march", "pacing"], journey(miles=36, pace="forced")),
    **dict.fromkeys(["exposure", "shelter"], journey(weather="cold")),
    **dict.fromkeys(["watch", "trail"], journey(miles=0, danger="dire")),
    "riding_miles": journey(mounted=True),
    "steal": DefendedCheck("Ada", "thievery").chance,
    "lie": DefendedCheck("Ada", "deception").chance,
    "disguise": Check("Ada", "deception").chance,
    "contact": lambda board: ContactRequest("Ada", next(iter(board.fighters["Ada"].sheet.contacts))).chance(board),
    "repair": SYSTEM.economy.work("Ada", 8).chance,
    "stabilize": StopBleeding("Ada", "Bo").chance,
    "revive": Revive("Ada", "Cy").chance,
    "fasting": hunger_after_three_days,
    "nursing": health_after_a_night,
    "speed": lambda board: board.fighters["Ada"].squares_a_move,
    "selling": lambda board: SYSTEM.economy.premium(board.fighters["Ada"].sheet, black_market=False),
    "fencing": lambda board: SYSTEM.economy.premium(board.fighters["Ada"].sheet, black_market=True),
}


def board_of(person):
    fallen = hero("Bo", edits=BLEEDING), hero("Cy", edits={"vitals.health": 0})
    return between_fights([], person, *fallen).board


@cache
def usual(subject):
    return SEEN[subject](board_of(ada()))


@pytest.mark.parametrize(
    "path", [path for skill in SKILLS.values() if skill.group != "Martial" for path in skill.paths]
)
def test_a_path_does_something_and_has_perks(path):
    subject = PATH_BONUSES[path].subject
    assert SEEN[subject](board_of(ada(path))) != usual(subject)
    assert {perk.rank for perk in PERKS.values() if perk.path == path} >= {"skilled", "expert"}


@pytest.mark.parametrize("id", [id for id, perk in PERKS.items() if perk.abilities[0].when == "always"])
def test_the_table_carries_out_all_that_a_perk_names(id):
    board = board_of(ada(perks=[PERKS[id]]))
    for effect in [effect for ability in PERKS[id].abilities for effect in ability.effects]:
        assert SEEN[effect.about](board) != usual(effect.about), effect.about


def test_a_bonus_to_one_task_leaves_the_rest_of_the_skill_alone():
    board = board_of(ada("Burglar", [PERKS["feel-for-the-pins"]]))
    assert task("disarm")(board) == usual("disarm") < task("pick")(board)


def test_a_reroll_is_used_up():
    pick = SYSTEM.checks.step("Ada", "pick")
    burglar = ada(perks=[PERKS["feel-for-the-pins"]])
    assert between_fights([pick], burglar, dice=[LOW, HIGH]).board.passed
    assert not between_fights([pick, pick], burglar, dice=[LOW, HIGH, LOW]).board.passed


def test_a_guide_rerolls_on_a_journey():
    guide = ada(perks=[PERKS["back-bearing"]])
    live = between_fights([Journey(ALONE, miles=6, ground="forest")], guide, dice=[LOW, HIGH], clock=8 * 60)
    assert live.board.clock == 12 * 60


@pytest.mark.parametrize(("month", "omen"), [(1, "Eirveth"), (4, "Farrkjol"), (9, "Thalarion")])
def test_the_birth_month_fixes_the_path(month, omen):
    board = between_fights([RollBirthMonth("Ada")], hero("Ada"), dice=[(month,)]).board
    assert board.fighters["Ada"].sheet.omen == omen
