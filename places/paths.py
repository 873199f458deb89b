"""Finding the way across a place."""

from collections.abc import Callable, Collection
from heapq import heappop, heappush
from math import inf

from rules.engine.geometry import squares_apart
from rules.engine.grid import Grid
from rules.engine.maps import Square

DIAGONAL = 0.01
"""Added to a diagonal step, so that of two equal ways the straighter is taken."""
Toll = Callable[[Square], float | None]
"""What a square adds to the cost of a way, or None if it can't be entered."""


def find_path(grid: Grid, start: Square, goals: Collection[Square], toll: Toll) -> list[Square] | None:
    """The cheapest way to any of a few squares, beginning with the start."""
    costs, came_from = {start: 0.0}, dict[Square, Square]()
    frontier = [(0.0, -0.0, start)] if goals else []
    while frontier:
        _, spent, square = heappop(frontier)
        if square in goals:
            path = [square]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        if -spent > costs[square]:
            continue
        for other, step in grid.steps[square].items():
            cost = step - spent + (DIAGONAL if other[0] != square[0] and other[1] != square[1] else 0)
            if cost >= (best := costs.get(other, inf)) or (extra := toll(other)) is None:
                continue
            if (cost := cost + extra) < best:
                costs[other], came_from[other] = cost, square
                heappush(frontier, (cost + min(_at_least(other, goal) for goal in goals), -cost, other))
    return None


def _at_least(square: Square, goal: Square) -> float:
    return squares_apart(square, goal) + DIAGONAL * min(abs(square[0] - goal[0]), abs(square[1] - goal[1]))
