"""A sheet's derived figures, arranged for its templates."""

from typing import Any

from rules.common.abilities.modifiers import modifiers_of
from rules.engine.rolls import add_up
from rules.position.combat.edges import is_spent, keyword_edge
from rules.position.combat.fighter import Fighter
from rules.position.sheet.model import HERO_BAG, RANKS, Sheet


def display(sheet: Sheet) -> dict[str, Any]:
    fighter = Fighter.alone(sheet)
    skills = [
        {
            "ability": one,
            "keywords": [(word, is_spent(fighter, keyword_edge(word))) for word in sheet.keywords_of(one.name)],
            "pips": [level <= RANKS.index(one.rank) for level in range(1, len(RANKS))],
        }
        for one in sheet.all_skills
    ]
    mean = sum(token.value for token in sheet.tokens) / len(sheet.tokens)
    bag = sheet.bag or HERO_BAG
    return {
        "prowess": skills[0],
        "skills": skills[1:],
        "bag": bag,
        "mean": mean,
        "armor": fighter.armor,
        "attack_modifiers": modifiers_of(fighter, "attack"),
        "draw_bonus": add_up(modifiers_of(fighter, "check")),
    }


def glance(sheet: Sheet) -> str:
    gear = [item.name for item in (sheet.gear.weapon, sheet.gear.armor, sheet.gear.shield) if item]
    parts = [f"{sheet.prowess.rank.title()} Prowess", f"Power {sheet.power.value}", ", ".join(gear)]
    return " · ".join(filter(None, parts))
