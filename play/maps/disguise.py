"""A map's walls as players are to think of them, with nothing to show where one ends and the next begins."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from play.maps.walls import distance_to
from rules.engine.maps import BattleMap, Point, Wall

_STRAIGHT = 0.002
"""Cutting a slanting wall rounds the new ends by less than this."""


@lru_cache(maxsize=8)
def disguised(map: BattleMap, secret_doors: frozenset[str]) -> BattleMap:
    """Only for drawing. A secret door is part of its wall."""
    lines: dict[tuple[bool, bool], list[tuple[Point, Point]]] = defaultdict(list)
    doors = []
    for wall in map.walls:
        if wall.door and wall.id not in secret_doors:
            doors.append(wall)
        else:
            kind = (True, True) if wall.door else (wall.blocks_feet, wall.blocks_sight)
            lines[kind].append((min(wall.start, wall.end), max(wall.start, wall.end)))
    joined = [Wall("", run[0], run[-1], *kind) for kind in sorted(lines) for run in _straight_runs(lines[kind])]
    return replace(map, walls=(*joined, *sorted(doors, key=lambda door: (door.start, door.end))), ground=(), fog=())


def _straight_runs(lines: Iterable[tuple[Point, Point]]) -> Iterator[list[Point]]:
    """The points along each line, once those that go straight on from each other are joined."""
    ending_at: dict[Point, list[list[Point]]] = defaultdict(list)
    for start, end in sorted(set(lines)):
        for run in ending_at[start]:
            longer = Wall("", run[0], end)
            if all(distance_to(point, longer) < _STRAIGHT for point in run[1:]):
                ending_at[start].remove(run)
                run.append(end)
                break
        else:
            run = [start, end]
        ending_at[end].append(run)
    return (run for runs in ending_at.values() for run in runs)
