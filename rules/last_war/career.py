"""Renown, Class and money beyond whole Gold (LW-65)."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Class = Literal["peasant", "serf", "freeman", "aristocrat", "noble"]


class Career(Struct, frozen=True, forbid_unknown_fields=True):
    renown: Annotated[int, Meta(ge=1, le=5)] = 1
    impact: Annotated[int, Meta(ge=0, le=9999)] = 0
    station: Annotated[Class, Meta(title="Class")] = "peasant"
    change: Annotated[int, Meta(title="Small change, in hundredths of a Gold", ge=0, le=99)] = 0
    """LW-66. Whole Gold is in the character's purse."""
