"""The party's walk from group to group, and where on it they meet foes."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.common.battlefield import Battlefield
from rules.common.joining import spots
from rules.common.placement import free_square
from rules.common.setup import WAITING, Entrant
from rules.common.spacing import squares_of
from rules.engine import fog
from rules.engine.errors import Illegal
from rules.engine.geometry import Direction, direction
from rules.engine.grid import Grid, grid_of
from rules.engine.maps import BattleMap, Fog, Square


class Pace(NamedTuple):
    """A moment of the walk."""

    at: Square
    facing: Direction
    opened: frozenset[str]
    fog: Fog = ()

    def grid_on(self, map: BattleMap) -> Grid:
        return grid_of(replace(map, fog=self.fog), self.opened)


def _looking_around(map: BattleMap, pace: Pace) -> Pace:
    return pace._replace(fog=fog.drawn_back(pace.grid_on(map), [pace.at])) if pace.fog else pace


def walk(map: BattleMap, start: Pace, goal: Square, secret: Collection[str] = ()) -> list[Pace]:
    """The shortest way, if any, opening doors as it comes to them, and secret ones only if it must.

    `map` has no fog. That of the start draws back along the way.
    """
    doors = frozenset(grid_of(map).doors)
    grids = (grid_of(map, opened) for opened in (doors.difference(secret), doors))
    if not (grid := next((one for one in grids if start.at in one.distances[goal]), None)):
        return []
    distances, paces = grid.distances[goal], [_looking_around(map, start)]
    while (here := paces[-1]).at != goal:
        onward = min(grid.steps[here.at], key=distances.__getitem__)
        facing = direction(here.at, onward)
        if (opened := here.opened.union(grid.layout.doorways[here.at].get(onward, ()))) != here.opened:
            paces.append(_looking_around(map, Pace(here.at, facing, opened, here.fog)))
        paces.append(_looking_around(map, Pace(onward, facing, opened, paces[-1].fog)))
    return paces


def first_sight(board: Battlefield[Any], paces: Sequence[Pace], start: int) -> tuple[int, list[Entrant]]:
    """The first pace at which the board's one fighter sees a waiting foe or is seen by one, and those foes."""
    (leader,) = board.fighters.values()
    foes = [one for one in board.reserves if one.wave == WAITING and one.side == "foes"]
    for index in range(start, len(paces)):
        leader.at, board.grid = paces[index].at, paces[index].grid_on(board.grid.map)
        if met := [foe for foe in foes if spots(board, foe, leader) or (not foe.hidden and spots(board, leader, foe))]:
            return index, met
    return len(paces) - 1, []


def drawn_up(party: Sequence[Entrant], grid: Grid, pace: Pace, goal: Square, taken: set[Square]) -> list[Entrant]:
    """The party with the first of them at this pace, and the rest abreast or behind."""
    distances = grid_of(fog.cleared(grid.map), frozenset(grid.doors)).distances[goal]
    ahead = {square for square, distance in distances.items() if distance < distances[pace.at]}
    placed: list[Entrant] = []
    for one in party:
        occupied = taken | squares_of(placed)
        try:
            at = free_square(grid, pace.at, occupied | ahead, one.size)
        except Illegal:
            at = free_square(grid, pace.at, occupied, one.size)
        placed.append(replace(one, at=at, facing=pace.facing))
    return placed
