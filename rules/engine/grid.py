"""A map with some of its doors open, and what follows: steps, sight lines and distances."""

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from threading import Lock

from cachetools import LRUCache, cached

from rules.engine.clearance import REMEMBERED_SQUARES, Clearance, spread
from rules.engine.footprints import MAX_SIZE
from rules.engine.geometry import HEADINGS, direction
from rules.engine.layout import REMEMBERED_LINES, layout_of
from rules.engine.maps import BattleMap, Square, Wall, fogged
from rules.engine.memo import Memo

EARSHOT, SHUT_DOOR = 12, 6
"""Squares of walking over which a fight is heard, and how many of them a shut door takes."""


class Grid:
    """A map's steps, sight lines and distances. Get one from `grid_of`, so that fights on a map share its caches."""

    def __init__(self, map: BattleMap, opened: frozenset[str]) -> None:
        self.map, self.opened = map, opened
        self.layout = layout = layout_of(map)
        self.ground, self.difficult, self.cover = layout.ground, layout.difficult, layout.cover
        self.doors, self.doors_beside = layout.doors, layout.doors_beside
        self.fog = fogged(map.fog)
        area = map.width * map.height
        self.steps = Memo(self._steps_from, area + 1)
        """Square → each neighbour that no wall parts it from → the cost of stepping there."""
        self.flat_steps: Memo[Square, dict[Square, int]] = Memo(lambda at: dict.fromkeys(self.steps[at], 1), area + 1)
        """The same, for whoever pays no heed to terrain."""
        self.distances = Memo(self._distances_to, REMEMBERED_SQUARES // area)
        """Goal → each square from which it can be walked to → the cost of that walk."""
        self.sight = Memo(self._sees, REMEMBERED_LINES)
        """A pair of squares → whether the line between their centres is clear."""
        self.earshot = Memo(self._earshot_of, 500)
        """Square → the squares from which a fight can be heard there."""
        self.for_size: Memo[int, Clearance] = Memo(lambda size: Clearance(self, size), MAX_SIZE)
        """Squares a side → where someone of that size can stand and walk."""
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
        """With the doors that are shut."""
        yield from self.layout.walls.between(a, b)
        yield from (door for door in self.layout.door_index.between(a, b) if door.id not in self.opened)

    def _steps_from(self, square: Square) -> dict[Square, int]:
        steps, fog = self.layout.steps[square], self.fog
        if self.doors and (doorways := self.layout.doorways[square]):
            steps = {other: cost for other, cost in steps.items() if self.opened.issuperset(doorways.get(other, ()))}
        is_fogged = square in fog
        if fog.issuperset(steps) if is_fogged else fog.isdisjoint(steps):
            return steps
        return {other: cost for other, cost in steps.items() if (other in fog) == is_fogged}

    def _sees(self, pair: tuple[Square, Square]) -> bool:
        if (pair[0] in self.fog) != (pair[1] in self.fog):
            return False
        doors = self.layout.sight[pair]
        return doors is not None and doors <= self.opened

    def _earshot_of(self, ear: Square) -> frozenset[Square]:
        heard, frontier, layout = set[Square](), [(0, ear)], self.layout
        while frontier:
            distance, square = heappop(frontier)
            if square not in heard:
                heard.add(square)
                for other in layout.steps[square].keys() - heard:
                    is_shut = not self.opened.issuperset(layout.doorways[square].get(other, ()))
                    onward = distance + 1 + (SHUT_DOOR if is_shut else 0)
                    if onward <= EARSHOT and (other in self.fog) == (ear in self.fog):
                        heappush(frontier, (onward, other))
        return frozenset(heard)

    def _distances_to(self, goal: Square) -> dict[Square, int]:
        return spread(self.steps, self.difficult, {goal}, set())


def grid_of(map: BattleMap, opened: frozenset[str] = frozenset()) -> Grid:
    return _shared_grid(map, opened)


_shared_grid = cached(LRUCache(320_000, getsizeof=lambda grid: 10_000 + len(grid.map.walls)), lock=Lock())(Grid)
"""32 small maps' grids, or 10 of the largest: each stroke in the builder makes another map."""
