"""Affinities and their Skills (LW-9)."""

from typing import Annotated, Literal, cast, get_args

from msgspec import Meta

from rules.common.own_skills import SkillTable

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
_BOOK: dict[str, Affinity] = {skill: AFFINITIES[place // 3] for place, skill in enumerate(SKILLS)}
AFFINITY_OF = SkillTable(_BOOK, AFFINITIES, lambda own: cast(Affinity, own.rests_on))
AnySkill = Annotated[str, Meta(extra={"source": "skill"})]
"""One of the book's, or one that the GM has added."""

Defense = Literal["evade", "block", "withstand", "ward", "perception", "composure"]
"""The Skills that can be rolled to defend (LW-21)."""
PHYSICAL_DEFENSES: tuple[Defense, ...] = ("evade", "block", "withstand")
