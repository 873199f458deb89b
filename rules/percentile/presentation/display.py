"""A sheet's derived figures, arranged for its templates."""

from typing import Any

from rules.engine.rolls import add_up
from rules.percentile.combat.attack_rolls import damage_of
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import added_to_tests
from rules.percentile.presentation.scene import body_diagram
from rules.percentile.sheet.hit_locations import NAMES, ROLLS
from rules.percentile.sheet.model import Sheet
from rules.percentile.sheet.skills import CHARACTERISTICS, RESTS_ON, SKILLS


def display(sheet: Sheet) -> dict[str, Any]:
    fighter = Fighter.alone(sheet)
    armour = {at: max(0, sheet.armour_points[at] + add_up(fighter.modifiers_to("armour"))) for at in ROLLS}
    return {
        "movement": fighter.squares_a_move,
        "armour_points": armour,
        "characteristics": [
            {
                "key": key,
                "name": name,
                "score": sheet.scores[key] + added_to_tests(fighter, key),
                "bonus": sheet.bonus(key),
            }
            for key, name in CHARACTERISTICS.items()
        ],
        "skills": [
            {
                "key": key,
                "name": name,
                "score": sheet.scores[key] + added_to_tests(fighter, key),
                "advances": sheet.advances.get(key, 0),
                "added": added_to_tests(fighter, key),
                "rests_on": CHARACTERISTICS[RESTS_ON[key]],
            }
            for key, name in SKILLS.items()
        ],
        "weapons": [{"entry": weapon, "damage": add_up(damage_of(fighter, weapon))} for weapon in sheet.gear.weapons],
        "locations": [
            {"name": NAMES[at], "low": rolls[0], "high": rolls[-1], "points": armour[at]} for at, rolls in ROLLS.items()
        ],
        "injuries": [{"injury": injury, "part": NAMES[injury.location]} for injury in sheet.vitals.injuries],
        "figure": body_diagram(fighter),
    }


def glance(sheet: Sheet) -> str:
    best = sorted(sheet.advances.keys() & SKILLS.keys(), key=lambda skill: (-sheet.scores[skill], skill))[:2]
    skills = ", ".join(f"{SKILLS[skill]} {sheet.scores[skill]}" for skill in best or ["melee"])
    return " · ".join(filter(None, [skills, ", ".join(weapon.name for weapon in sheet.gear.weapons)]))
