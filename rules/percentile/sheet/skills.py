"""Characteristics, and the skills that rest on them (PC-1)."""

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
RESTS_ON = {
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
SKILLS = {skill: skill.title() for skill in RESTS_ON}
TESTABLE = SKILLS | CHARACTERISTICS
"""A Test is of a skill, or of a bare characteristic."""
OTHER_DEFENCES = {skill: name for skill, name in SKILLS.items() if skill not in ("melee", "ranged", "dodge")}
"""What opposes a blow only if the GM allows it (PC-9)."""
