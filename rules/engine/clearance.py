"""Where someone who fills several squares can stand and walk. A spot is the north-west square of their footprint."""

from collections.abc import Mapping
from itertools import combinations, product
from typing import Protocol

from rules.engine.footprints import footprint, spots_over
from rules.engine.geometry import squares_apart
from rules.engine.layout import Layout
from rules.engine.maps import BattleMap, Square
from rules.engine.memo import Memo

REMEMBERED_SQUARES = 500_000
Steps = Mapping[Square, Mapping[Square, int]]


class AnyGrid(Protocol):
    """What is needed here of a `Grid`, which itself holds a `Clearance` for each size."""

    map: BattleMap
    layout: Layout
    opened: frozenset[str]
    fog: frozenset[Square]
    difficult: frozenset[Square]
    steps: Memo[Square, dict[Square, int]]
    distances: Memo[Square, dict[Square, int]]
    sight: Memo[tuple[Square, Square], bool]
    for_size: Memo[int, "Clearance"]


class Clearance:
    """A grid's steps and distances for one size. Get one from `grid.for_size`."""

    def __init__(self, grid: AnyGrid, size: int) -> None:
        self.grid, self.size = grid, size
        area = grid.map.width * grid.map.height
        self.fits = Memo(self._fits, 2 * area)
        """Spot → whether it is all on the map, with no wall or shut door through it."""
        self.steps = grid.steps if size == 1 else Memo(self._steps_from, area + 1)
        self.flat_steps: Memo[Square, dict[Square, int]] = Memo(lambda at: dict.fromkeys(self.steps[at], 1), area + 1)
        self.around = Memo(self._around, area + 1)
        """Spot → the squares that are adjacent to whoever is there."""
        self.spots_beside = Memo(self._spots_beside, area + 1)
        """Another's spot and size → the spots that are adjacent to them."""
        self.distances = grid.distances if size == 1 else Memo(self._distances_to, REMEMBERED_SQUARES // area)
        self.distances_beside = Memo(self._distances_beside, REMEMBERED_SQUARES // area)
        """Another's spot and size → each spot from which they can be reached → the cost, which is 1 beside them."""

    def _is_clear(self, square: Square, other: Square) -> bool:
        """Of walls and shut doors. A footprint may lie across the edge of the fog."""
        layout = self.grid.layout
        return other in layout.steps[square] and self.grid.opened.issuperset(layout.doorways[square].get(other, ()))

    def _fits(self, at: Square) -> bool:
        squares, map = footprint(at, self.size), self.grid.map
        if not (map.holds(squares[0]) and map.holds(squares[-1])):
            return False
        return all(self._is_clear(*pair) for pair in combinations(squares, 2) if squares_apart(*pair) == 1)

    def _steps_from(self, at: Square) -> dict[Square, int]:
        if not self.fits[at]:
            return {}
        grid, here, steps = self.grid, footprint(at, self.size), {}
        for spot in grid.layout.steps[at]:
            there = footprint(spot, self.size)
            is_across_fog = grid.fog.issuperset(here) != grid.fog.issuperset(there)
            if self.fits[spot] and not is_across_fog and all(map(self._is_clear, here, there)):
                steps[spot] = 1 if grid.difficult.isdisjoint(there) else 2
        return steps

    def _around(self, at: Square) -> frozenset[Square]:
        own = footprint(at, self.size)
        return frozenset().union(*[self.grid.steps[square] for square in own]).difference(own)

    def _spots_beside(self, other: tuple[Square, int]) -> frozenset[Square]:
        near = spots_over(self.grid.for_size[other[1]].around[other[0]], self.size)
        return frozenset(spot for spot in near - spots_over(footprint(*other), self.size) if self.fits[spot])

    def _distances_to(self, goal: Square) -> dict[Square, int]:
        return self._spread({goal}, set())

    def _distances_beside(self, other: tuple[Square, int]) -> dict[Square, int]:
        beside = self.spots_beside[other]
        # One who couldn't stand where the other does may still walk up to them.
        over = {spot for spot in spots_over(footprint(*other), self.size) if self.fits[spot]}
        return self._spread(over, set(beside))

    def _spread(self, at_nought: set[Square], at_one: set[Square]) -> dict[Square, int]:
        return spread(self.steps, spots_over(self.grid.difficult, self.size), at_nought, at_one)


def spread(steps: Steps, difficult: frozenset[Square], ring: set[Square], nearer: set[Square]) -> dict[Square, int]:
    """The cost of walking from each square to `ring`. Those of `nearer` count as one step from it.

    Costs are only 1 or 2, so three rings of squares do the work of a heap.
    """
    found: dict[Square, int] = {}
    distance, further = 0, set[Square]()
    while ring or nearer:
        for square in ring:
            found[square] = distance
            (further if square in difficult else nearer).update(steps[square])
        ring, nearer, further = {square for square in nearer if square not in found}, further, set()
        distance += 1
    return found


def lines_between(grid: AnyGrid, at: Square, size: int, other: Square, other_size: int) -> list[tuple[Square, Square]]:
    """Each square of one footprint with each of the other that it has a clear line to."""
    return [pair for pair in product(footprint(at, size), footprint(other, other_size)) if grid.sight[pair]]
