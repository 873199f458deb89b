"""Turning an intent into a path: toward someone, round walls and crowds, or away."""

from typing import Literal

from rules.common.combat import Combatant
from rules.common.moving.footing import Footing, Path
from rules.engine.geometry import squares_apart
from rules.engine.grid import Grid
from rules.engine.maps import Square

Away = Literal["", "keep", "withdraw"]
BOWSHOT = 12
"""Squares: past a charge, and still a fair shot."""


def path_toward(footing: Footing, goal: Combatant, grid: Grid | None = None, until_seen: int = 0) -> Path:
    """`grid` may have doors open that aren't yet. With `until_seen`, stop in sight within that many squares."""
    distances = (grid or footing.board.grid).distances[goal.at]
    if footing.start not in distances:
        return ()
    path = _downhill(footing, distances) or _way_round(footing, distances, goal.side != footing.mover.side)
    for length, square in enumerate(path if until_seen else (), 1):
        if (
            square not in footing.taken
            and squares_apart(square, goal.at) <= until_seen
            and footing.board.grid.sight[square, goal.at]
        ):
            return path[:length]
    return path


def _downhill(footing: Footing, distances: dict[Square, int]) -> Path:
    """Always step nearer. This is quick, and gives up if the way is crowded."""
    path: list[Square] = []
    here, left, taken, contested = footing.start, footing.allowance, footing.taken, footing.contested
    while left > 0 and distances[here] > 1:
        best, nearest = None, distances[here]
        for square, cost in footing.steps[here].items():
            if distances[square] < nearest and not (square in taken and (square in contested or cost >= left)):
                best, nearest = square, distances[square]
        if best is None or best in footing.barred:
            return ()
        left -= footing.steps[here][best]
        if left < 0:
            break
        path.append(here := best)
        if here in footing.stops:
            break
    while path and path[-1] in taken:
        path.pop()
    return tuple(path) if len(path) * 2 >= footing.allowance or here not in taken else ()


def _way_round(footing: Footing, distances: dict[Square, int], to_fight: bool) -> Path:
    """To the first square found beside an enemy, or else to the one nearest the goal."""
    fights = footing.contested if to_fight and footing.start not in footing.contested else ()
    best: Path = ()
    nearest = distances[footing.start]
    for path in footing.walks(distances):
        if path[-1] in fights:
            return path
        if distances[path[-1]] < nearest:
            best, nearest = path, distances[path[-1]]
    return best


def path_away(footing: Footing, how: Away = "withdraw", even_if_no_further: bool = False) -> Path:
    """To withdraw is to get as far as can be. To keep away is to stop at a bowshot."""
    enemies, ways = footing.board.hostiles(footing.mover), footing.ways()
    if not (enemies and ways):
        return ()

    def room(square: Square) -> int:
        nearest = min(squares_apart(square, enemy.at) for enemy in enemies)
        return min(nearest, BOWSHOT) if how == "keep" else nearest

    best = max(ways, key=lambda square: (room(square), -len(ways[square])))
    return ways[best] if even_if_no_further or room(best) > room(footing.start) else ()
