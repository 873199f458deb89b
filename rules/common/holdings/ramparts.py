"""A holding's components as walls on its map."""

from collections.abc import Iterator
from itertools import pairwise

from rules.common.holdings.records import Component
from rules.common.holdings.structures import is_destroyed
from rules.engine.maps import BattleMap, Square, Wall, square_called

RADIUS = 3
_KINDS = {"wall": {}, "palisade": {"blocks_sight": False}, "gate": {"door": True}}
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


def corners(course: str, map: BattleMap) -> list[Square]:
    """The last row and column of corners belong to squares just off the map."""
    return [square_called(name, BattleMap(map.width + 1, map.height + 1)) for name in course.replace(",", " ").split()]


def walls_of(components: list[Component], map: BattleMap, defenders: Square, enemy: Square) -> Iterator[Wall]:
    """Gates come last, so that they cut through walls. What is destroyed leaves a breach."""
    ring, gateway = _ring(map, defenders, enemy)
    for component in sorted(components, key=lambda component: component.stands == "gate"):
        if component.stands and not is_destroyed(component):
            edges = list(pairwise(corners(component.course, map))) or (
                [gateway] if component.stands == "gate" else ring
            )
            yield from (Wall("", start, end, **_KINDS[component.stands]) for start, end in edges if start != end)
