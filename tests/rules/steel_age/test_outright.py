"""Foes beyond a character's bounds (SA-16)."""

from rules.steel_age.combat.spells import threshold_of
from tests.rules.steel_age.helpers import (
    ARCHER,
    CASTER,
    COMPLETE,
    HIGH,
    RELEASE,
    SYSTEM,
    Stage,
    aim,
    cast,
    foe,
    hero,
    knowing,
)


def test_toughness_14():
    sheet = SYSTEM.sheet({"attributes": {"toughness": 14, "mind": 1}})
    assert (sheet.max_health, sheet.modifiers["toughness"].value, sheet.modifiers["mind"].value) == (16, 4, -3)


def test_melee_figures_replace_what_the_sheet_adds_up_to():
    figures = {"health": 40, "resilience": 3, "opening_order": -9, "clash": 5, "press": 4, "defence": -2}
    troll = foe(
        "Troll", (1, 0), {"outright": figures | {"melee_damage": 2}}, prowess=12, armor=9, lethality=9, facing="W"
    )
    stage = Stage(hero("Ada"), hero("Bo", (1, 1)), troll)
    stage.round({"Bo.clash.Troll": (6, 6), "Troll.clash.Bo": (1, 1), "Bo.press": HIGH})
    keys = "Troll.order", "Troll.clash.Ada", "Troll.press", "Troll.defense.Bo"
    assert [stage.bonus(key) for key in keys] == [-9, 5, 4, -2]
    assert stage["Troll"].health == 38


def test_shots_and_casting():
    figures = {"shot": 4, "shot_damage": 3, "casting": 6, "threshold": 9}
    witch = foe("Witch", (5, 0), {"outright": figures} | knowing(), **CASTER | ARCHER | {"skills": CASTER["skills"]})
    stage = Stage(hero("Ada"), witch, switches=("hardy_casters",))
    stage.round(opening={"Witch": aim("Ada")}, closing={"Witch": RELEASE})
    stage.round(opening={"Witch": cast()}, closing={"Witch": COMPLETE})
    assert (stage.bonus("Witch.shot"), stage["Ada"].health, stage.bonus("Witch.cast")) == (4, 6, 6)
    assert threshold_of(stage.board, stage["Witch"]) == 9
