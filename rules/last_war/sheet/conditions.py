"""What lasts for a while: Conditions and Afflictions (LW-39) and spells that are kept up (LW-37)."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.common.entries import HIDDEN
from rules.last_war.sheet.effect_kinds import DamageType

ConditionName = Literal[
    "stunned", "stasis", "unconscious", "restrained", "prone", "blinded", "deafened",
    "burning", "bleeding", "poisoned", "diseased", "frightened", "exposed",
]  # fmt: skip
HELPLESS = frozenset({"stunned", "stasis", "unconscious"})
"""The Conditions that leave a fighter helpless (LW-40)."""
CONDITION_NAMES: tuple[ConditionName, ...] = get_args(ConditionName)


class Condition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: ConditionName = "prone"
    source: Annotated[str, Meta(max_length=60)] = ""
    turns: Annotated[int, Meta(title="Turns left", ge=0, le=999, description="0: until cured.")] = 0
    cure: Annotated[str, Meta(max_length=100)] = ""
    damage: Annotated[int, Meta(title="Damage a turn", ge=0, le=99)] = 0
    type: DamageType = "wound"
    escape: Annotated[int, Meta(title="TN to escape", ge=0, le=30)] = 0
    """The TN to escape, if the Condition is a hold (LW-42)."""
    by: Annotated[str, HIDDEN] = ""
    """The id of the fighter who keeps the Condition up, by a hold or a spell."""


class SustainedSpell(Struct, frozen=True, forbid_unknown_fields=True):
    """A Persistent spell, at the tier at which it was cast."""

    name: str
    tier: int
    is_learned: bool = True
