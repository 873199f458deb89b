"""The game's fixed lists."""

from typing import Literal, cast, get_args

from rules.common.own_skills import SkillTable, own_skill

Attribute = Literal[
    "strength", "agility", "physique", "endurance", "intelligence", "wisdom", "charisma", "perception"
]  # fmt: skip
Speed = Literal["fast", "moderate", "slow"]
Style = Literal["single", "two_handed", "dual_wield", "shield"]
WeaponFamily = Literal["blades", "axes", "hammers", "spears", "bows", "crossbows", "thrown"]
MagicForm = Literal["sea", "stone", "primal", "profane", "fire", "sky", "sacred", "void"]
DamageType = Literal[
    "cutting", "cleaving", "crushing", "piercing", "puncturing",
    "sea", "stone", "primal", "profane", "fire", "sky", "sacred", "void",
]  # fmt: skip
LifeState = Literal["up", "fighting_on", "unconscious", "stable", "dead"]
Faculty = Literal["sight", "hearing", "smell", "balance", "legs", "arms", "fine_tools", "intimidation", "charisma"]
"""What a trial depends on, and so which Traumas hinder it."""

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SPEEDS: tuple[Speed, ...] = get_args(Speed)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
MUNDANE, ENERGY = DAMAGE_TYPES[:5], DAMAGE_TYPES[-4:]
STYLES = {"single": "Single", "two_handed": "Two-Handed", "dual_wield": "Dual Wield", "shield": "Shield"}
_BOOK: dict[str, Attribute] = {
    "alertness": "perception",
    "athletics": "physique",
    "craft": "intelligence",
    "healer": "wisdom",
    "helper": "wisdom",
    "lore": "intelligence",
    "persuasion": "charisma",
    "riding": "charisma",
    "stealth": "agility",
    "tracking": "perception",
}
SKILLS = SkillTable(_BOOK, ATTRIBUTES, lambda own: cast(Attribute, own.rests_on))
"""The skills, each with the attribute that is usually rolled with it."""
MASTERIES: dict[str, tuple[str, ...]] = {
    "Weapons": get_args(WeaponFamily),
    "Styles": tuple(STYLES),
    "Forms": get_args(MagicForm),
    "Skills": tuple(SKILLS),
}


def title(word: str) -> str:
    if word.endswith(")") and (own := own_skill(word)):
        return own.name
    return STYLES.get(word) or word.replace("_", " ").capitalize()
