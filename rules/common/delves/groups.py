"""A place's groups of foes, and the order in which the party goes to them."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from rules.common.setup import ON_CALL, Entrant
from rules.engine.geometry import squares_apart
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap, Square

_ROOM = 8
"""Squares. Ungrouped foes this near each other, in sight and with no door between, are in one room."""


class Stop(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A group's place in the order, as it is stored."""

    group: Annotated[str, Meta(max_length=70)]
    """A `Group`'s key."""
    rest: Annotated[str, Meta(max_length=20)] = ""
    """The kind of rest that is taken before it, if any."""


class Group(NamedTuple):
    foes: tuple[Entrant, ...]
    rest: str = ""

    @property
    def name(self) -> str:
        """The GM's, if they have given one."""
        return self.foes[0].group

    @property
    def keys(self) -> list[str]:
        """A group with no name is known by any of its foes, so that it keeps its place as they are added."""
        return [f"group:{self.name}"] if self.name else [f"foe:{foe.id}" for foe in self.foes]

    @property
    def key(self) -> str:
        return self.keys[0]

    @property
    def at(self) -> Square:
        """The square of its middlemost foe."""
        return min(self.foes, key=lambda one: sum(squares_apart(one.at, other.at) for other in self.foes)).at


def groups_in(map: BattleMap, entrants: Iterable[Entrant]) -> list[Group]:
    """The GM's groups, and the other foes by room."""
    named: dict[str, list[Entrant]] = {}
    loose: list[Entrant] = []
    for foe in entrants:
        if foe.side == "foes" and foe.wave != ON_CALL:
            (named.setdefault(foe.group, []) if foe.group else loose).append(foe)
    rooms, sight = [], grid_of(map).sight
    while loose:
        rooms.append(room := [loose.pop(0)])
        for foe in room:
            near = [one for one in loose if squares_apart(one.at, foe.at) <= _ROOM and sight[one.at, foe.at]]
            room += near
            loose = [one for one in loose if one not in near]
    return [Group(tuple(foes)) for foes in (*named.values(), *rooms)]


def in_order(groups: Sequence[Group], stops: Sequence[Stop], map: BattleMap, start: Square) -> list[Group]:
    """Those that the GM has ordered, and then the rest, each the nearest to the one before."""
    ordered, left = [], list(groups)
    for stop in stops:
        if group := next((one for one in left if stop.group in one.keys), None):
            left.remove(group)
            ordered.append(group._replace(rest=stop.rest))
    grid = grid_of(map, frozenset(grid_of(map).doors))
    while left:
        distances = grid.distances[ordered[-1].at if ordered else start]
        left.remove(nearest := min(left, key=lambda one: distances.get(one.at, inf)))
        ordered.append(nearest)
    return ordered
