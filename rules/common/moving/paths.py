"""Turning an intent into a path: toward someone, round walls and crowds, or away."""

from math import inf
from typing import Literal

from rules.common.combat import Combatant
from rules.common.moving.walkable import Path, WalkableArea
from rules.engine.clearance import lines_between
from rules.engine.footprints import footprint, gap
from rules.engine.geometry import squares_apart
from rules.engine.grid import Grid
from rules.engine.maps import Square

Away = Literal["", "keep", "withdraw"]
BOWSHOT = 12
"""Squares: past a charge, and still a fair shot."""
_REMEMBERED_PLACES = 100_000


def path_toward(area: WalkableArea, goal: Combatant, grid: Grid | None = None, until_seen: int = 0) -> Path:
    """A path toward the goal. With `until_seen`, it stops in sight within that many squares.

    `grid` may have doors open, walls broken or fog lifted that aren't yet.
    """
    actual, to_fight = area.board.grid, goal.side != area.mover.side
    grid = grid or actual
    supposed = None if grid is actual else (grid.map, grid.opened)
    if until_seen and area.board.lighting.is_dark:
        until_seen = area.board.range_in_dark(area.mover, goal, until_seen)
    # A forecast meets the same few crowds over and over, and more often still the same part of one.
    routes, errand = actual.routes, (area.terms, goal.at, goal.size, to_fight, supposed, until_seen)
    if (path := routes.get(whole := (errand, area.friends, area.enemies))) is None:
        if len(routes) * len(area.board.fighters) > _REMEMBERED_PLACES:
            routes.clear()
        if (path := routes.get(part := (errand, *area.crowd_in_reach()))) is None:
            path = routes[part] = _find_path(area, goal, to_fight, grid, until_seen)
        routes[whole] = path
    return path


def distances_to(grid: Grid, mover: Combatant, goal: Combatant) -> dict[Square, int]:
    """The cost of walking to the goal, from everywhere that the mover could do so."""
    if mover.size == 1 == goal.size:
        return grid.distances[goal.at]
    return grid.for_size[mover.size].distances_beside[goal.at, goal.size]


def _as_near_as_fits(grid: Grid, mover: Combatant, goal: Combatant) -> dict[Square, int]:
    """Distances to the mouth of the gap that is too narrow for the mover, where they are 1."""
    room, on_foot = grid.for_size[mover.size], grid.distances[goal.at]
    if mover.at not in on_foot:
        return {}
    walks = room.distances[mover.at]
    mouth = min(
        walks, key=lambda spot: (min(on_foot.get(at, inf) for at in footprint(spot, mover.size)), walks[spot], spot)
    )
    return {spot: distance + 1 for spot, distance in room.distances[mouth].items()}


def _find_path(area: WalkableArea, goal: Combatant, to_fight: bool, grid: Grid, until_seen: int) -> Path:
    distances, size = distances_to(grid, area.mover, goal), area.mover.size
    if size > 1 and area.start not in distances:
        distances = _as_near_as_fits(grid, area.mover, goal)
    if area.start not in distances:
        return ()
    path = _downhill(area, distances) or _way_round(area, distances, to_fight)
    for length, square in enumerate(path if until_seen else (), 1):
        if (
            square not in area.taken
            and gap(square, size, goal.at, goal.size) <= until_seen
            and any(
                squares_apart(*line) <= until_seen
                for line in lines_between(area.board.grid, square, size, goal.at, goal.size)
            )
        ):
            return path[:length]
    return path


def _downhill(area: WalkableArea, distances: dict[Square, int]) -> Path:
    """The path that always steps nearer. This is quick, and gives up if the way is crowded."""
    path: list[Square] = []
    here, left, taken, contested = area.start, area.allowance, area.taken, area.contested
    stops, steps = area.stops, area.steps
    while left > 0 and distances[here] > 1:
        best, nearest = None, distances[here]
        for square in steps[here]:
            if (distance := distances[square]) < nearest and not (
                square in taken and (square in contested or steps[here][square] >= left)
            ):
                best, nearest = square, distance
        if best is None or best in area.barred or best in area.traps:
            return ()
        left -= steps[here][best]
        if left < 0:
            break
        path.append(here := best)
        if here in stops:
            break
    while path and path[-1] in taken:
        path.pop()
    return tuple(path) if len(path) * 2 >= area.allowance or here not in taken else ()


def _way_round(area: WalkableArea, distances: dict[Square, int], to_fight: bool) -> Path:
    """The path to the first square found beside an enemy, or else to the one nearest the goal."""
    fights = area.contested if to_fight and area.start not in area.contested else ()
    best: Path = ()
    nearest = distances[area.start]
    onto_trap: Path = ()
    for path in area.walks(distances):
        if path[-1] in area.traps:
            if not onto_trap and distances[path[-1]] < distances[area.start]:
                onto_trap = path
        elif path[-1] in fights:
            return path
        elif distances[path[-1]] < nearest:
            best, nearest = path, distances[path[-1]]
    return best or onto_trap


def path_away(area: WalkableArea, how: Away = "withdraw", even_if_no_further: bool = False) -> Path:
    """A path away from the enemy: as far as can be to withdraw, or as far as a bowshot to keep away."""
    enemies = area.board.hostiles(area.mover)
    ways = {square: path for square, path in area.ways().items() if square not in area.traps}
    if not (enemies and ways):
        return ()

    def room(square: Square) -> int:
        if area.board.has_large:
            nearest = min(gap(square, area.mover.size, enemy.at, enemy.size) for enemy in enemies)
        else:
            nearest = min([squares_apart(square, enemy.at) for enemy in enemies])
        return min(nearest, BOWSHOT) if how == "keep" else nearest

    best = max(ways, key=lambda square: (room(square), -len(ways[square])))
    return ways[best] if even_if_no_further or room(best) > room(area.start) else ()
