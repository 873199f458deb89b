"""A map with some of its doors open, and what follows: steps, sight lines and distances."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from math import floor
from typing import Generic, TypeVar

from rules.engine.geometry import HEADINGS, centre, direction, touches
from rules.engine.maps import BattleMap, Point, Square, Wall, fogged

K = TypeVar("K")
V = TypeVar("V")

_BLOCK = 4
"""Walls are indexed by blocks of this many squares a side."""
_REMEMBERED_SQUARES = 500_000
# Straight steps first, so that of two equal ways the straighter is found.
_OFFSETS = sorted(HEADINGS.values(), key=lambda offset: all(offset))


class Memo(dict[K, V], Generic[K, V]):
    """A cache that works out what it lacks, and starts afresh when full. A hit costs one dict look-up."""

    def __init__(self, work_out: Callable[[K], V], room: int) -> None:
        self.work_out, self.room = work_out, room

    def __missing__(self, key: K) -> V:
        if len(self) >= self.room:
            self.clear()
        value = self[key] = self.work_out(key)
        return value


class Grid:
    """A map's steps, sight lines and distances. Get one from `grid_of`, so that fights on a map share its caches."""

    def __init__(self, map: BattleMap, opened: frozenset[str]) -> None:
        self.map, self.opened = map, opened
        self.difficult = frozenset(ground.at for ground in map.ground if ground.terrain == "difficult")
        self.cover = frozenset(ground.at for ground in map.ground if ground.cover)
        self.ground = {ground.at: ground for ground in map.ground}
        self.fog = fogged(map.fog)
        self.doors = {wall.id: wall for wall in map.walls if wall.door}
        self._walls: dict[Square, list[Wall]] = defaultdict(list)
        for wall in map.walls:
            if wall.id not in opened:
                for block in _blocks(wall.start, wall.end):
                    self._walls[block].append(wall)
        area = map.width * map.height
        self.steps = Memo(self._steps_from, area + 1)
        """Square → each neighbour that no wall parts it from → the cost of stepping there."""
        self.flat_steps: Memo[Square, dict[Square, int]] = Memo(lambda at: dict.fromkeys(self.steps[at], 1), area + 1)
        """The same, for whoever pays no heed to terrain."""
        self.distances = Memo(self._distances_to, _REMEMBERED_SQUARES // area)
        """Goal → each square from which it can be walked to → the cost of that walk."""
        self.sight = Memo(self._sees, _REMEMBERED_SQUARES // 4)
        """A pair of squares → whether the line between their centres is clear."""
        self.routes: dict[Hashable, tuple[Square, ...]] = {}
        """Ways that have been found through a crowd, by all that they depend on."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and (self.map, self.opened) == (other.map, other.opened)

    def __hash__(self) -> int:
        return hash((self.map, self.opened))

    def toggled(self, door: str) -> "Grid":
        return grid_of(self.map, self.opened ^ {door})

    def cost(self, square: Square) -> int:
        return 2 if square in self.difficult else 1

    def height(self, square: Square) -> int:
        return self.ground[square].height if square in self.ground else 0

    def cover_between(self, origin: Square, target: Square) -> int:
        """The cover of the square that screens the target: the next one to it, on the side of the origin."""
        across, down = HEADINGS[direction(target, origin)]
        screen = target[0] + across, target[1] + down
        return self.ground[screen].cover if screen in self.cover and screen != origin else 0

    def walls_between(self, a: Square, b: Square) -> Iterator[Wall]:
        start, end = centre(a), centre(b)
        for block in _blocks(start, end):
            for wall in self._walls.get(block, ()):
                if touches(start, end, wall.start, wall.end):
                    yield wall

    def _steps_from(self, square: Square) -> dict[Square, int]:
        around = [(square[0] + across, square[1] + down) for across, down in _OFFSETS]
        return {
            other: self.cost(other)
            for other in around
            if self.map.holds(other)
            and (other in self.fog) == (square in self.fog)
            and not any(wall.blocks_feet for wall in self.walls_between(square, other))
        }

    def _sees(self, pair: tuple[Square, Square]) -> bool:
        if (pair[0] in self.fog) != (pair[1] in self.fog):
            return False
        return not any(wall.blocks_sight for wall in self.walls_between(*pair))

    def _distances_to(self, goal: Square) -> dict[Square, int]:
        """The cost of walking to the goal from each square.

        Costs are only 1 or 2, so three rings of squares do the work of a heap.
        """
        found: dict[Square, int] = {}
        steps, distance = self.steps, 0
        ring, nearer, further = {goal}, set[Square](), set[Square]()
        while ring or nearer:
            for square in ring:
                found[square] = distance
                (further if square in self.difficult else nearer).update(steps[square])
            ring, nearer, further = {square for square in nearer if square not in found}, further, set()
            distance += 1
        return found


def _blocks(a: Point, b: Point) -> Iterator[Square]:
    for column in range(floor(min(a[0], b[0]) / _BLOCK), floor(max(a[0], b[0]) / _BLOCK) + 1):
        for row in range(floor(min(a[1], b[1]) / _BLOCK), floor(max(a[1], b[1]) / _BLOCK) + 1):
            yield column, row


def grid_of(map: BattleMap, opened: frozenset[str] = frozenset()) -> Grid:
    return _shared_grid(map, opened)


_shared_grid = lru_cache(maxsize=32)(Grid)
