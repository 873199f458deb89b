"""A holding's components as walls on its map."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from rules.common.holdings.records import Component
from rules.common.holdings.structures import is_destroyed
from rules.engine.errors import Malformed
from rules.engine.maps import MAX_SIDE, BattleMap, Square, Wall, square_called

RADIUS = 3
LARGEST_MAP = BattleMap(MAX_SIDE, MAX_SIDE)
# Where two share a course, the later one here is what stands.
_KINDS = {"palisade": {"blocks_sight": False}, "wall": {}, "gate": {"door": True}}
_BREACH = {"blocks_feet": False, "blocks_sight": False}
Edge = tuple[Square, Square]


def _ring(map: BattleMap, middle: Square, enemy: Square) -> tuple[list[Edge], Edge]:
    """The edges round the defenders, and the one of them nearest the enemy, which is the gateway."""
    left, top = max(middle[0] - RADIUS, 0), max(middle[1] - RADIUS, 0)
    right, bottom = min(middle[0] + RADIUS + 1, map.width), min(middle[1] + RADIUS + 1, map.height)
    edges = [((x, y), (x + 1, y)) for y in (top, bottom) if 0 < y < map.height for x in range(left, right)]
    edges += [((x, y), (x, y + 1)) for x in (left, right) if 0 < x < map.width for y in range(top, bottom)]

    def gap(edge: Edge) -> float:
        return sum(((edge[0][axis] + edge[1][axis]) / 2 - enemy[axis] - 0.5) ** 2 for axis in (0, 1))

    gateway = min(edges, key=gap, default=((0, 0), (0, 1)))
    return [edge for edge in edges if edge != gateway], gateway


def course_of(component: Component, map: BattleMap) -> list[Edge]:
    """The edges that a component runs along. The last row and column of corners belong to squares just off the map."""
    names, wider = component.course.replace(",", " ").split(), BattleMap(map.width + 1, map.height + 1)
    try:
        return list(pairwise(square_called(name, wider) for name in names))
    except Malformed as error:
        raise Malformed(f"Correct the course of {component.name}. {error}") from error


def has_sound_course(component: Component) -> bool:
    """An earlier release took any words for one."""
    try:
        course_of(component, LARGEST_MAP)
    except Malformed:
        return False
    return True


def holding_all(map: BattleMap, components: Iterable[Component]) -> BattleMap:
    """The map, grown if need be so that every course lies on it."""
    standing = [one for one in components if one.stands and has_sound_course(one)]
    corners = [corner for one in standing for edge in course_of(one, LARGEST_MAP) for corner in edge]
    width, height = (max(sides) for sides in zip((map.width, map.height), *corners, strict=True))
    return map if (width, height) == (map.width, map.height) else replace(map, width=width, height=height)


def is_breach(wall: Wall) -> bool:
    return not (wall.blocks_feet or wall.blocks_sight)


def walls_of(
    components: list[Component], map: BattleMap, defenders: Square, enemy: Square
) -> Iterator[tuple[Component, Wall]]:
    """Later walls replace earlier ones, so a gate cuts through its wall, and a destroyed gate leaves a breach in it."""
    ring, gateway = _ring(map, defenders, enemy)
    laid = [(one, _BREACH) for one in components if one.stands == "gate" and is_destroyed(one)]
    whole = [
        (one, how) for kind, how in _KINDS.items() for one in components if one.stands == kind and not is_destroyed(one)
    ]
    for component, how in sorted(laid + whole, key=lambda pair: pair[0].stands == "gate"):
        edges = course_of(component, map) or ([gateway] if component.stands == "gate" else ring)
        yield from ((component, Wall("", start, end, **how)) for start, end in edges if start != end)
