"""Affinities and their Skills (LW-9)."""

from typing import Literal, get_args

Affinity = Literal["vitality", "might", "agility", "intellect", "tact", "spirit"]
Skill = Literal[
    "exert", "withstand", "recover",
    "force", "block", "labor",
    "aim", "evade", "maneuver",
    "cunning", "perception", "crafting",
    "presence", "composure", "influence",
    "invoke", "ward", "attune",
]  # fmt: skip
AFFINITIES: tuple[Affinity, ...] = get_args(Affinity)
SKILLS: tuple[Skill, ...] = get_args(Skill)
AFFINITY_OF: dict[str, Affinity] = {skill: AFFINITIES[place // 3] for place, skill in enumerate(SKILLS)}

Defense = Literal["evade", "block", "withstand", "ward", "perception", "composure"]
"""The Skills that can be rolled to defend (LW-21)."""
PHYSICAL_DEFENSES: tuple[Defense, ...] = ("evade", "block", "withstand")
