"""Every starter entry is legal, and does what its figures say."""

from collections import Counter

import pytest

from rules.common.documents import plain
from rules.steel_age.downtime.set_workings import SetWorking
from tests.rules.steel_age.helpers import (
    ARCHER,
    BLEEDING,
    CASTER,
    COMPLETE,
    HIGH,
    LOW,
    RELEASE,
    SYSTEM,
    Stage,
    aim,
    between_fights,
    cast,
    foe,
    hero,
    knowing,
    move,
)
from tests.rules.steel_age.test_starter_workings import is_elaborate


def each(*kinds):
    entries = [entry for entry in SYSTEM.starter_entries() if entry.kind in kinds]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.id)


def amounts(entry, does):
    """By what they are about, the amounts of an entry's effects of one kind."""
    return Counter(
        {one.about: one.amount for ability in entry.abilities for one in ability.effects if one.does == does}
    )


@each("ready-made")
def test_a_ready_made_character_is_legal_with_every_point_spent(entry):
    sheet = SYSTEM.sheet(entry.sheet)
    assert (list(SYSTEM.problems(sheet)), sheet.points_spent) == ([], 12)


@each("foe")
def test_a_foe_can_use_all_that_it_has(entry):
    assert not dict(SYSTEM.problems(SYSTEM.sheet(entry.sheet))).keys() & {"perks", "workings", "ranks.unseen_craft"}
    assert not any(map(SYSTEM.sheet(entry.sheet).lacks_for, SYSTEM.sheet(entry.sheet).perks))
    assert set(entry.traits) <= set(SYSTEM.traits)


@each("weapon")
def test_a_weapon(entry):
    stage = Stage(hero("Ada", edits={"gear.weapon": plain(entry)}), foe("Ulf", (1, 0)))
    stage.round({"Ada.clash.Ulf": HIGH, "Ada.press": (4, 4)})
    assert (stage.bonus("Ada.clash.Ulf"), stage["Ulf"].health) == (entry.reach, 8 - entry.lethality)


@each("bow")
def test_a_ranged_weapon(entry):
    stage = Stage(hero("Ada", edits={"gear.bow": plain(entry)}), foe("Ulf", (5, 0)))
    stage.round({"Ada.shot": (4, 4)}, opening={"Ada": aim("Ulf")}, closing={"Ada": RELEASE})
    assert (stage["Ada"].reloads_due, stage["Ulf"].health) == (entry.reload, 8 - entry.lethality)


@each("armour", "shield")
def test_protection(entry):
    stage = Stage(hero("Ada", edits={f"gear.{entry.kind}": plain(entry)}), foe("Ulf", (1, 0)))
    stage.round({"Ulf.clash.Ada": HIGH, "Ulf.press": HIGH})
    expected = getattr(entry, "bonus", 0), 4 + getattr(entry, "armor", 0)
    assert (stage.bonus("Ada.defense.Ulf"), stage["Ada"].health) == expected


@pytest.mark.parametrize(
    "entry",
    [one for one in SYSTEM.starter_entries() if one.kind == "perk" and one.is_declared and one.is_plain],
    ids=lambda entry: entry.id,
)
def test_a_perk(entry):
    edits = {"perks": [plain(entry)], "gear.shield": {"id": "lid", "name": "Lid", "bonus": 0}}
    ada, bonuses = hero("Ada", edits=edits, facing="E", **ARCHER), amounts(entry, "modifier")
    if entry.ranged:
        stage = Stage(ada, foe("Ulf", (5, 0)))
        stage.round({"Ada.shot": (5, 5)}, opening={"Ada": aim("Ulf")}, closing={"Ada": RELEASE | {"perk": entry.id}})
        assert stage.bonus("Ada.shot") == bonuses["shot"]
    else:
        stage = Stage(ada, foe("Ulf", (1, 0)), foe("Orm", (1, 1)))
        dice = {"Ada.clash.Ulf": HIGH, "Orm.clash.Ada": HIGH, "Ada.press": (5, 5), "Orm.press": LOW}
        stage.round(dice, declare={"Ada": {"target": "Ulf", "perk": entry.id}})
        seen = [stage.bonus(key) for key in ("Ada.clash.Ulf", "Ada.press", "Ada.defense.Orm")]
        assert seen == [bonuses["clash"], bonuses["press"], bonuses["defence"]]
    assert stage["Ulf"].health == 6 - bonuses["damage"]


@pytest.mark.parametrize(
    "entry",
    [one for one in SYSTEM.starter_entries() if one.kind == "working" and not is_elaborate(one)],
    ids=lambda entry: entry.id,
)
def test_a_working(entry):
    ada = hero("Ada", edits={"workings": [plain(entry)]}, omen=entry.path, skills={"unseen_craft": "master"})
    ailing = {"health": 6, "fatigue": 4, "conditions": list(amounts(entry, "cure"))}
    stabilizes = bool(amounts(entry, "stops_bleeding"))
    target = (foe if entry.resist else hero)("Bo", (5, 0), BLEEDING if stabilizes else {}, **ailing)
    if entry.ritual:
        board = between_fights([SetWorking("Ada", entry.id, "Bo")], ada, target, dice=[HIGH]).board
    else:
        opening = {"Ada": cast("Bo") | {"working": entry.id}}
        stage = Stage(ada, target, foe("Ulf", (9, 9)))
        stage.until("segment", "Ulf", opening=opening)
        stage.live.answer(stage.live.prompts[0].token, {"do": "wait"})
        stage.live.step()
        # Stopping short of the Aftermath keeps the briefest conditions in view.
        stage.until("segment", "Ulf", closing={"Ada": COMPLETE})
        board = stage.board
    bo = board.fighters["Bo"]
    assert board.fighters["Ada"].total_strain == entry.tier
    assert bo.health == (0 if stabilizes else 6 + amounts(entry, "heal")[""] - (entry.lethality or 0))
    assert (bo.state == "stable") == stabilizes
    assert bo.fatigue == 4 - amounts(entry, "clears_fatigue")[""]
    assert list(bo.conditions) == list(amounts(entry, "condition"))
    assert {one.about: one.amount for active in bo.active for one in active.effects} == amounts(entry, "modifier")
    assert bool(board.fighters["Ada"].sustaining) == bool(entry.sustain)


def test_a_workings_bonus_reaches_the_rolls():
    ada = hero("Ada", edits=knowing(cm=6, bonuses={"clash": 1, "press": 2, "damage": 3}), **CASTER)
    stage = Stage(ada, foe("Ulf", (2, 0))).round(
        opening={"Ada": cast()}, closing={"Ada": COMPLETE, "Ulf": move((1, 0))}
    )
    stage.round()
    assert (stage.bonus("Ada.clash.Ulf"), stage.bonus("Ada.press"), stage["Ulf"].health) == (1, 2, 6)
