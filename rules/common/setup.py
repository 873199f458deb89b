"""Everything needed to begin a fight, in any system."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.common.combat import Side
from rules.engine.geometry import Direction
from rules.engine.maps import BattleMap, Square

MAX_COMBATANTS = 120
Document = dict[str, Any]
"""A sheet or an entry as plain JSON values. Only its own system knows what is inside."""
Name = Annotated[str, Meta(min_length=1, max_length=60, title="Name")]


class Entrant(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,40}$")]
    name: Name
    side: Side
    sheet: Document
    at: Square = (0, 0)
    facing: Direction = "N"
    emblem: str = ""
    unit: str = ""
    traits: tuple[str, ...] = ()
    """From the system's own list, such as "leader"."""


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    system: str
    map: BattleMap
    entrants: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_COMBATANTS)]
    switches: tuple[str, ...] = ()
    version: int = 1
