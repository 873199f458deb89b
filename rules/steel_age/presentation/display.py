"""A sheet's derived figures, arranged for its templates."""

from typing import Any

from rules.engine.rolls import Sum, add_up
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.press import defence_roll
from rules.steel_age.combat.shots import shot_modifiers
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
        "skills": [_skill(fighter, key) for key in SKILLS],
        "omen": OMENS[sheet.omen] if sheet.omen else None,
        "penalty": add_up(fighter.penalty),
        "points_left": sheet.skill_points - sheet.points_spent,
    }


def _skill(fighter: Fighter, key: str) -> dict[str, Any]:
    sheet = fighter.sheet
    return {
        "key": key,
        "name": SKILLS[key].name,
        "group": SKILLS[key].group,
        "rank": sheet.rank(key),
        "pips": [level <= sheet.level(key) for level in range(1, len(RANKS))],
        "path": sheet.paths.get(key, ""),
        "attribute": sheet.attribute_for(key),
        "bonus": add_up(sheet.skill(key)),
    }


def _figures(fighter: Fighter, switches: tuple[str, ...]) -> list[dict[str, Any]]:
    sheet, penalty = fighter.sheet, fighter.penalty
    plain = {"Maximum Health": sheet.health_parts, "Resilience": sheet.resilience}
    if sheet.omen:
        plain["Strain Threshold"] = sheet.strain_threshold(switches)
    added = {
        "Opening Order": sheet.opening_order + penalty,
        "Clash": sheet.clash + penalty,
        "Press": sheet.press + penalty,
        "Defence": defence_roll(fighter, fighter).modifiers,
        "Melee damage": sheet.melee_damage,
    }
    if sheet.gear.bow:
        added["Shot"] = shot_modifiers(fighter) + penalty
    return [
        {"sum": Sum(fighter.id, title, parts), "signed": title in added} for title, parts in (plain | added).items()
    ]


def glance(sheet: Sheet) -> str:
    best = sorted((key for key in SKILLS if key in sheet.ranks), key=lambda key: -sheet.level(key))[:2]
    skills = [f"{sheet.rank(key).title()} {SKILLS[key].name}" for key in best]
    gear = [item.name for item in (sheet.gear.weapon, sheet.gear.bow, sheet.gear.armour, sheet.gear.shield) if item]
    return " · ".join(filter(None, [", ".join(skills), sheet.omen and f"Path of {sheet.omen}", ", ".join(gear)]))
