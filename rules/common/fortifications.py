"""A holding's walls and gates as they stand on a map, where a fight can break them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.engine.maps import MAX_WALLS, BattleMap

MAX_FORTIFICATIONS = 2000
_Figure = Annotated[int, Meta(ge=0, le=9999)]


class Fortification(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The figures of one component (HO-13), and its pieces of wall."""

    id: Annotated[str, Meta(pattern=r"^[\w-]{1,80}\Z")]
    name: Annotated[str, Meta(max_length=60)]
    walls: Annotated[tuple[str, ...], Meta(max_length=MAX_WALLS)]
    withstands: _Figure
    """The damage that it ignores."""
    integrity: _Figure
    marks: _Figure = 0
    """Those that it had before the fight."""
    is_massive: bool = False
    is_gate: bool = False
    struck: _Figure = 0
    """The marks that the fight has made."""

    @property
    def is_destroyed(self) -> bool:
        return self.marks + self.struck >= self.integrity


Fortifications = Annotated[tuple[Fortification, ...], Meta(max_length=MAX_FORTIFICATIONS)]


def breached(map: BattleMap, fallen: Iterable[Fortification]) -> BattleMap:
    """The map without their walls."""
    ids = frozenset(id for one in fallen for id in one.walls)
    return _without(map, ids) if ids else map


@lru_cache(maxsize=8)
def _without(map: BattleMap, ids: frozenset[str]) -> BattleMap:
    return replace(map, walls=tuple(wall for wall in map.walls if wall.id not in ids))
