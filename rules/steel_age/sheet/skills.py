"""Attributes, ranks, skills and the Paths of the Unseen Craft."""

from typing import Literal, NamedTuple, cast, get_args

from rules.common.own_skills import SkillTable

Attribute = Literal["prowess", "toughness", "mind", "charm"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
# SA-2, SA-16: one point for every two, either side of 7
MODIFIERS = {score: (score - 6) // 2 if score >= 7 else (score - 7) // 2 for score in range(1, 100)}

Rank = Literal["untrained", "trained", "skilled", "expert", "master"]
RANKS: tuple[Rank, ...] = get_args(Rank)
LEVELS = {rank: level for level, rank in enumerate(RANKS)}
# SA-3
RANK_BONUS = dict(zip(RANKS, (0, 0, 1, 2, 3), strict=True))
# SA-11, as running totals
RANK_COST = dict(zip(RANKS, (0, 1, 3, 7, 13), strict=True))
# SA-6
CHALLENGE_MARKS = {6: "routine", 8: "standard", 10: "hard", 12: "severe", 14: "extreme", 16: "legendary"}


class Skill(NamedTuple):
    name: str
    group: str
    attribute: Attribute
    """What applies without a path."""
    paths: dict[str, Attribute]


def _skill(name: str, group: str, attribute: Attribute, *paths: str, second: Attribute | None = None) -> Skill:
    return Skill(name, group, attribute, {path: second if second and n else attribute for n, path in enumerate(paths)})


_MARTIAL, _WILD, _SLY, _CRAFT = "Martial", "Wilderness & Travel", "Subterfuge & Intrigue", "Craft & Technical"
# SA-12
_BOOK = {
    "melee": _skill(
        "Melee Combat", _MARTIAL, "prowess", "Dueling", "Close Combat", "Reach", "Shield & Defense", "Heavy Momentum"
    ),
    "ranged": _skill("Ranged Combat", _MARTIAL, "mind", "Marksman", "Skirmisher", second="prowess"),
    "command": _skill("Command & Tactics", _MARTIAL, "charm", "Leadership", "Tactics", second="mind"),
    "acrobatics": _skill("Acrobatics & Movement", _MARTIAL, "prowess", "Acrobatics & Tumbling", "Controlled Footwork"),
    "survival": _skill("Survival", _WILD, "mind", "Outdoorsman", "Pathfinder"),
    "beastwise": _skill("Beastwise", _WILD, "mind", "Hunting & Trapping", "Animal Handling", second="charm"),
    "seamanship": _skill("Seamanship", _WILD, "mind", "Sailor", "Navigator"),
    "stealth": _skill("Stealth", _SLY, "prowess", "Shadow", "Evasion", second="mind"),
    "thievery": _skill("Thievery", _SLY, "mind", "Cutpurse", "Burglar"),
    "deception": _skill("Deception", _SLY, "charm", "Liar", "Imposter", second="mind"),
    "streetwise": _skill("Streetwise", _SLY, "charm", "Urban Sense", "Shadow Trade", second="mind"),
    "craft": _skill("Craft", _CRAFT, "mind", "Craftwork", "Fine Craft"),
    "construction": _skill("Construction & Labor", _CRAFT, "mind", "Builder", "Miner"),
    "healing": _skill("Healing", _CRAFT, "mind", "Physician", "Medicine"),
    "unseen_craft": _skill("Unseen Craft", "Magic & Social", "mind"),
    "persuasion": _skill("Persuasion", "Magic & Social", "charm"),
}
SKILLS = SkillTable(_BOOK, ATTRIBUTES, lambda own: _skill(own.name, "Added", cast(Attribute, own.rests_on)))

Omen = Literal["Eirveth", "Verdaine", "Tajmork", "Farrkjol", "Pravon", "Arkaelos", "Lyubera", "Vargthyr", "Thalarion"]


class OmenPath(NamedTuple):
    attribute: Attribute
    themes: str


# SA-13
OMENS: dict[Omen, OmenPath] = {
    "Eirveth": OmenPath("toughness", "frost, death, peace"),
    "Verdaine": OmenPath("toughness", "earth, plants, healing"),
    "Tajmork": OmenPath("mind", "night, secrets, misdirection"),
    "Farrkjol": OmenPath("mind", "craft, fire, knowledge"),
    "Pravon": OmenPath("mind", "law, sun, judgment"),
    "Arkaelos": OmenPath("mind", "war, vengeance, fate"),
    "Lyubera": OmenPath("charm", "love, art, dreams"),
    "Vargthyr": OmenPath("charm", "beasts, storms, fear"),
    "Thalarion": OmenPath("charm", "sea, travel, chance"),
}
