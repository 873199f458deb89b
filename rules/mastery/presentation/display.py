"""A sheet's derived figures, arranged for its templates."""

from typing import Any

from rules.common.battlefield import FEET
from rules.common.fields import fields_of
from rules.common.wording import signed
from rules.engine.rolls import add_up
from rules.mastery.combat.bonuses import bonuses
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.movement import speed_of
from rules.mastery.sheet.creation import unrolled_tiers
from rules.mastery.sheet.dice_ladder import DIE_NAMES, clamp_step
from rules.mastery.sheet.entries import Weapon
from rules.mastery.sheet.model import Nature, Sheet, StandingAnswers
from rules.mastery.sheet.terms import ATTRIBUTES, MASTERIES, SKILLS, title


def display(me: Fighter) -> dict[str, Any]:
    sheet, gear = me.sheet, me.sheet.gear
    places = [("In hand", gear.weapon), ("Off hand", gear.second), *[("Sheathed", weapon) for weapon in gear.belt]]
    return {
        "tiers": [
            {
                "key": name,
                "tier": sheet.tier(name),
                "die": DIE_NAMES[sheet.tier(name)],
                "bonus": add_up(bonuses(me, name, "trial")),
            }
            for name in ATTRIBUTES
        ],
        "masteries": [
            _mastery(me, group, name) for group, names in MASTERIES.items() for name in names if sheet.mastery(name)
        ],
        "arms": [{"place": place, "weapon": weapon, "dice": _dice(me, weapon)} for place, weapon in places if weapon],
        "style": title(sheet.style),
        "speed": speed_of(me) * FEET,
        "penalty": add_up(me.penalties),
        "health_dice": [
            {"die": DIE_NAMES[tier], "rolled": sheet.health_dice.get(str(tier))}
            for tier in range(1, sheet.tiers.endurance + 1)
        ],
        "nature": [
            (field.label, getattr(sheet.nature, field.path))
            for field in fields_of(Nature)
            if field.kind != "rows" and getattr(sheet.nature, field.path) != field.default
        ],
        "unrolled": len(unrolled_tiers(sheet)),
        "answers": [
            (field.label, dict(field.choices)[getattr(sheet.orders, field.path)])
            for field in fields_of(StandingAnswers)
        ],
    }


def _mastery(me: Fighter, group: str, name: str) -> dict[str, Any]:
    sheet = me.sheet
    level, bonus = sheet.mastery(name), add_up(bonuses(me, name))
    attribute = SKILLS.get(name) or (sheet.casting if group == "Forms" else "physique")
    pips = [pip < level for pip in range(7)]
    return {
        "group": group,
        "key": name,
        "name": title(name),
        "level": level,
        "attribute": attribute,
        "pips": pips,
        "bonus": bonus,
    }


def _dice(me: Fighter, weapon: Weapon) -> str:
    sheet, bonus = me.sheet, add_up(bonuses(me, "attack", weapon=weapon))
    attribute = "perception" if weapon.sort == "crossbow" else "physique" if weapon.is_launcher else weapon.attribute
    weapon_dice = [DIE_NAMES[clamp_step(sheet.weapon_step(weapon))]] if weapon.track or weapon.dice else []
    return " + ".join([DIE_NAMES[sheet.tier(attribute)], *weapon_dice]) + (f" {signed(bonus)}" if bonus else "")


def glance(sheet: Sheet) -> str:
    gear = [item.name for item in (sheet.gear.weapon, sheet.gear.shield, sheet.gear.armor, sheet.gear.mount) if item]
    rank = f"Division {sheet.nature.division}" if sheet.nature.division else f"Level {sheet.level}"
    if sheet.character_class:
        rank += f" {sheet.character_class.name}"
    return " · ".join(filter(None, [rank, ", ".join(gear), f"{sheet.magan} magan" if sheet.spells else ""]))
