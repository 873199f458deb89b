"""Tactics' footwork: the way toward someone, round walls and through doors."""

from rules.engine.geometry import squares_apart
from rules.engine.grid import Grid, grid_of
from rules.engine.maps import Square
from rules.steel_age.actions import Door, Move, doors_beside, stuck_objection
from rules.steel_age.board import Battle
from rules.steel_age.fighter import Fighter
from rules.steel_age.movement import Footing, Path


def approach(board: Battle, me: Fighter, goals: list[Fighter], until_seen: int = 0) -> Move | Door | None:
    """Head for the nearest goal. With `until_seen`, stop once it is in sight within that many squares."""
    if not goals or stuck_objection(me):
        return None
    grid = board.grid
    goal = _nearest(grid, me, goals)
    if goal is None and grid.doors:
        grid = grid_of(grid.map, frozenset(grid.doors))
        goal = _nearest(grid, me, goals)
        if goal and (door := _door_ahead(board, me, grid, goal)):
            return door
    if goal is None:
        return None
    footing, distances = Footing(board, me), grid.distances[goal.at]
    path = _downhill(footing, distances) or _way_round(footing, distances, goal.side != me.side)
    if until_seen:
        for length, square in enumerate(path, 1):
            if (
                square not in footing.taken
                and squares_apart(square, goal.at) <= until_seen
                and board.grid.sight[square, goal.at]
            ):
                path = path[:length]
                break
    return Move(path[-1], path) if path else None


def _nearest(grid: Grid, me: Fighter, goals: list[Fighter]) -> Fighter | None:
    distances = grid.distances[me.at]
    reachable = [goal for goal in goals if goal.at in distances]
    return min(reachable, key=lambda goal: distances[goal.at]) if reachable else None


def _door_ahead(board: Battle, me: Fighter, all_open: Grid, goal: Fighter) -> Door | None:
    distances = all_open.distances[goal.at]
    ahead = [square for square in all_open.steps[me.at] if distances[square] < distances[me.at]]
    shut = {wall.id for square in ahead for wall in board.grid.walls_between(me.at, square)}
    return next((Door(door.id) for door in doors_beside(board, me.at) if door.id in shut), None)


def _downhill(footing: Footing, distances: dict[Square, int]) -> Path:
    """Always step nearer. This is quick, and gives up if the way is crowded."""
    path: list[Square] = []
    here, left = footing.start, footing.allowance
    while left > 0 and distances[here] > 1:
        best, nearest = None, distances[here]
        for square, cost in footing.steps[here].items():
            if distances[square] < nearest and not (
                square in footing.taken and (square in footing.stops or cost >= left)
            ):
                best, nearest = square, distances[square]
        if best is None or best in footing.hostile:
            return ()
        left -= footing.steps[here][best]
        if left < 0:
            break
        path.append(here := best)
        if here in footing.stops:
            break
    return () if here in footing.taken else tuple(path)


def _way_round(footing: Footing, distances: dict[Square, int], to_fight: bool) -> Path:
    ways = footing.ways()
    fights = footing.stops if to_fight and footing.start not in footing.stops else set()
    best = min(ways, key=lambda square: (square not in fights, distances[square]), default=None)
    return ways[best] if best and (best in fights or distances[best] < distances[footing.start]) else ()


def retreat(board: Battle, me: Fighter) -> Path:
    """The withdrawal that leaves the most room."""
    enemies, ways = board.hostiles(me), Footing(board, me, withdrawing=True).ways()
    if not (enemies and ways):
        return ()
    return ways[max(ways, key=lambda square: min(squares_apart(square, enemy.at) for enemy in enemies))]
