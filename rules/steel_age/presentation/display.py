"""A sheet's derived figures, arranged for its templates."""

from typing import Any

from rules.engine.rolls import Sum, add_up
from rules.steel_age.combat.clash import clash_roll
from rules.steel_age.combat.damage import resilience_of
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.initiative import order_roll
from rules.steel_age.combat.modifiers import added_to, added_to_roll
from rules.steel_age.combat.press import defence_roll, melee_damage, press_roll
from rules.steel_age.combat.rolls import roll_for
from rules.steel_age.combat.spells import threshold_parts
from rules.steel_age.downtime.perks import perk_actions
from rules.steel_age.sheet.model import Sheet
from rules.steel_age.sheet.skills import ATTRIBUTES, OMENS, RANKS, SKILLS


def display(fighter: Fighter, switches: tuple[str, ...]) -> dict[str, Any]:
    sheet = fighter.sheet
    return {
        "attributes": [
            {"key": name, "score": getattr(sheet.attributes, name), "modifier": sheet.modifiers[name]}
            for name in ATTRIBUTES
        ],
        "figures": _figures(fighter, switches),
        "speed": max(0, sheet.speed + add_up(added_to(fighter, "speed"))),
        "skills": [_skill(fighter, key) for key in SKILLS],
        "perk_actions": list(perk_actions(sheet)),
        "omen": OMENS[sheet.omen] if sheet.omen else None,
        "perks": [(perk, sheet.lacks_for(perk)) for perk in sheet.perks],
        "penalty": add_up(fighter.penalty),
        "points_left": sheet.skill_points - sheet.points_spent,
    }


def _skill(fighter: Fighter, key: str) -> dict[str, Any]:
    sheet = fighter.sheet
    return {
        "key": key,
        "name": SKILLS[key].name,
        "rank": sheet.rank(key),
        "pips": [level <= sheet.level(key) for level in range(1, len(RANKS))],
        "path": sheet.paths.get(key, ""),
        "attribute": sheet.attribute_for(key),
        "bonus": add_up(sheet.skill(key) + added_to_roll(fighter, "check", SKILLS[key].name)),
    }


def _figures(fighter: Fighter, switches: tuple[str, ...]) -> list[dict[str, Any]]:
    sheet = fighter.sheet
    plain = {"Maximum Health": sheet.health_parts, "Resilience": resilience_of(fighter).modifiers}
    if sheet.omen:
        plain["Strain Threshold"] = threshold_parts(fighter, switches)
    added = {
        "Opening Order": order_roll(fighter).modifiers,
        "Clash": clash_roll(fighter, fighter).modifiers,
        "Press": press_roll(fighter).modifiers,
        "Defence": defence_roll(fighter, fighter).modifiers,
        "Melee damage": melee_damage(fighter, 0, None).modifiers[1:],
    }
    if sheet.gear.bow:
        added["Shot"] = roll_for(fighter, "shot", "Shot", sheet.shot).modifiers
    return [
        {"sum": Sum(fighter.id, title, parts), "signed": title in added} for title, parts in (plain | added).items()
    ]


def glance(sheet: Sheet) -> str:
    best = sorted((key for key in SKILLS if key in sheet.ranks), key=lambda key: -sheet.level(key))[:2]
    skills = [f"{sheet.rank(key).title()} {SKILLS[key].name}" for key in best]
    gear = [item.name for item in (sheet.gear.weapon, sheet.gear.bow, sheet.gear.armour, sheet.gear.shield) if item]
    return " · ".join(filter(None, [", ".join(skills), sheet.omen and f"Path of {sheet.omen}", ", ".join(gear)]))
