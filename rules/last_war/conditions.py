"""A Condition or an Affliction, as it is recorded (LW-39)."""

from typing import Annotated, get_args

from msgspec import Meta, Struct

from rules.last_war.effects import ConditionName, DamageType

_KEPT = Meta(extra={"hidden": True})
HELPLESS = frozenset({"stunned", "stasis", "unconscious"})
"""LW-40."""
NAMES: tuple[ConditionName, ...] = get_args(ConditionName)


class Condition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: ConditionName = "prone"
    source: Annotated[str, Meta(max_length=60)] = ""
    turns: Annotated[int, Meta(title="Turns left", ge=0, le=999, description="0: until cured.")] = 0
    cure: Annotated[str, Meta(max_length=100)] = ""
    damage: Annotated[int, Meta(title="Damage a turn", ge=0, le=99)] = 0
    type: DamageType = "wound"
    escape: Annotated[int, Meta(title="TN to escape", ge=0, le=30)] = 0
    """LW-42."""
    by: Annotated[str, _KEPT] = ""
    """The piece that keeps it up, by a hold or a spell."""
