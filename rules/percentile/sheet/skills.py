"""Characteristics, and the skills that rest on them (PC-1)."""

from rules.common.own_skills import SkillTable, skill_names

CHARACTERISTICS = {
    "weapon_skill": "Weapon Skill",
    "ballistic_skill": "Ballistic Skill",
    "strength": "Strength",
    "toughness": "Toughness",
    "initiative": "Initiative",
    "agility": "Agility",
    "dexterity": "Dexterity",
    "intelligence": "Intelligence",
    "willpower": "Willpower",
    "fellowship": "Fellowship",
}
_BOOK = {
    "melee": "weapon_skill",
    "ranged": "ballistic_skill",
    "dodge": "agility",
    "athletics": "agility",
    "charm": "fellowship",
    "cool": "willpower",
    "endurance": "toughness",
    "haggle": "fellowship",
    "heal": "intelligence",
    "intimidate": "strength",
    "intuition": "initiative",
    "leadership": "fellowship",
    "lore": "intelligence",
    "perception": "initiative",
    "stealth": "agility",
    "survival": "intelligence",
    "trade": "dexterity",
}
RESTS_ON = SkillTable(_BOOK, CHARACTERISTICS, lambda own: own.rests_on)
SKILLS = {skill: skill.title() for skill in RESTS_ON}
TESTABLE = skill_names(SKILLS | CHARACTERISTICS, CHARACTERISTICS)
"""A Test is of a skill, or of a bare characteristic."""
USUAL_DEFENCES = ("melee", "dodge", "intimidate", "charm", "leadership")
OTHER_DEFENCES = {skill: name for skill, name in SKILLS.items() if skill not in (*USUAL_DEFENCES, "ranged")}
"""What opposes a blow only if the GM allows it (PC-9)."""
