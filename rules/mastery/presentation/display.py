"""A sheet's derived figures, arranged for its templates."""

from typing import Any

from rules.common.battlefield import FEET
from rules.common.fields import fields_of
from rules.engine.rolls import add_up
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.movement import speed_of
from rules.mastery.sheet.dice_ladder import NAMES, on_ladder
from rules.mastery.sheet.entries import Weapon
from rules.mastery.sheet.model import Nature, Orders, Sheet
from rules.mastery.sheet.sections import unrolled
from rules.mastery.sheet.terms import ATTRIBUTES, MASTERIES, SKILLS, title


def display(me: Fighter) -> dict[str, Any]:
    sheet, gear = me.sheet, me.sheet.gear
    places = [("In hand", gear.weapon), ("Off hand", gear.second), *[("Sheathed", weapon) for weapon in gear.belt]]
    return {
        "tiers": [{"key": name, "tier": sheet.tier(name), "die": NAMES[sheet.tier(name)]} for name in ATTRIBUTES],
        "masteries": [
            _mastery(sheet, group, name) for group, names in MASTERIES.items() for name in names if sheet.mastery(name)
        ],
        "arms": [{"place": place, "weapon": one, "dice": _dice(sheet, one)} for place, one in places if one],
        "style": title(sheet.style),
        "speed": speed_of(me) * FEET,
        "penalty": add_up(me.penalties),
        "health_dice": [
            {"die": NAMES[tier], "rolled": sheet.health_dice.get(str(tier))}
            for tier in range(1, sheet.tiers.endurance + 1)
        ],
        "nature": [
            (one.label, getattr(sheet.nature, one.path))
            for one in fields_of(Nature)
            if one.kind != "rows" and getattr(sheet.nature, one.path) != one.default
        ],
        "unrolled": len(unrolled(sheet)),
        "answers": [(one.label, dict(one.choices)[getattr(sheet.orders, one.path)]) for one in fields_of(Orders)],
    }


def _mastery(sheet: Sheet, group: str, name: str) -> dict[str, Any]:
    level = sheet.mastery(name)
    attribute = SKILLS.get(name) or (sheet.casting if group == "Forms" else "physique")
    pips = [pip < level for pip in range(7)]
    return {"group": group, "key": name, "name": title(name), "level": level, "attribute": attribute, "pips": pips}


def _dice(sheet: Sheet, weapon: Weapon) -> str:
    attribute = "perception" if weapon.sort == "crossbow" else "physique" if weapon.is_launcher else weapon.attribute
    own = [NAMES[on_ladder(sheet.weapon_step(weapon))]] * bool(weapon.track or weapon.dice)
    return " + ".join([NAMES[sheet.tier(attribute)], *own])


def glance(sheet: Sheet) -> str:
    gear = [one.name for one in (sheet.gear.weapon, sheet.gear.shield, sheet.gear.armor) if one]
    rank = f"Division {sheet.nature.division}" if sheet.nature.division else f"Level {sheet.level}"
    return " · ".join(filter(None, [rank, ", ".join(gear), f"{sheet.magan} magan" * bool(sheet.spells)]))
