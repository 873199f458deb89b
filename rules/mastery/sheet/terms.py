"""The game's fixed lists."""

from typing import Literal, get_args

Attribute = Literal[
    "strength", "agility", "physique", "endurance", "intelligence", "wisdom", "charisma", "perception"
]  # fmt: skip
Speed = Literal["fast", "moderate", "slow"]
Style = Literal["single", "two_handed", "dual_wield", "shield"]
Family = Literal["blades", "axes", "hammers", "spears", "bows", "crossbows", "thrown"]
Form = Literal["sea", "stone", "primal", "profane", "fire", "sky", "sacred", "void"]
Harm = Literal[
    "cutting", "cleaving", "crushing", "piercing", "puncturing",
    "sea", "stone", "primal", "profane", "fire", "sky", "sacred", "void",
]  # fmt: skip
Life = Literal["up", "fighting_on", "unconscious", "stable", "dead"]
Use = Literal["sight", "hearing", "smell", "balance", "legs", "arms", "fine_tools", "intimidation", "charisma"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SPEEDS: tuple[Speed, ...] = get_args(Speed)
HARMS: tuple[Harm, ...] = get_args(Harm)
MUNDANE, ENERGY = HARMS[:5], HARMS[-4:]
STYLES = {"single": "Single", "two_handed": "Two-Handed", "dual_wield": "Dual Wield", "shield": "Shield"}
SKILLS: dict[str, Attribute] = {
    "athletics": "physique",
    "craft": "intelligence",
    "healer": "wisdom",
    "helper": "wisdom",
    "lore": "intelligence",
    "persuasion": "charisma",
    "stealth": "agility",
    "tracking": "perception",
}
"""Each with the attribute that it is usually tried with."""
MASTERIES: dict[str, tuple[str, ...]] = {
    "Weapons": get_args(Family),
    "Styles": tuple(STYLES),
    "Forms": get_args(Form),
    "Skills": tuple(SKILLS),
}


def title(word: str) -> str:
    return STYLES.get(word) or word.replace("_", " ").capitalize()
