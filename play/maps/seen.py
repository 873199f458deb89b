"""How much of a map an audience has: by the party's sight in a place, or by painted fog in any other fight."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pyclipper

from play.maps import walls
from rules.engine.areas import Area, area_of, fog_area, whole_map
from rules.engine.geometry import touches
from rules.engine.grid import grid_of
from rules.engine.layout import Layout
from rules.engine.lights import Lighting
from rules.engine.maps import BattleMap, Point, Square
from rules.engine.shapes import UNIT, Ring
from rules.engine.unseen_edits import Notes


class Seen(NamedTuple):
    now: Area
    known: Area
    """Seen now, or remembered."""
    open_doors: frozenset[str]
    """As they were when last seen."""
    lighting: Lighting = Lighting()
    is_by_sight: bool = True
    unseen_edits: Notes = frozenset()


def outside_fog(map: BattleMap, opened: frozenset[str] = frozenset()) -> Seen:
    clear = _clear_of_fog(map)
    return Seen(clear, clear, opened, is_by_sight=False)


_strips: WeakKeyDictionary[Layout, dict[tuple[Square, Square], list[Ring]]] = WeakKeyDictionary()


@lru_cache(maxsize=8)
def _clear_of_fog(map: BattleMap) -> Area:
    """A room's own wall may lie just inside a fogged square, and the room is seen as far as that."""
    grid, rings = grid_of(map), []
    known = _strips.setdefault(grid.layout, {})
    for x, y in grid.fog:
        for side in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if side not in grid.fog and map.holds(side):
                if (step := (side, (x, y))) not in known:
                    known[step] = _up_to_the_wall(grid.layout, *step)
                rings += known[step]
    return (whole_map(map.width, map.height) - fog_area(map.fog)) | area_of(rings, map.width, map.height)


def _up_to_the_wall(layout: Layout, clear: Square, fogged: Square) -> list[Ring]:
    """If a wall stops this step: the ground between the squares' common edge and the first walls beyond it."""
    indexes = layout.walls, layout.door_index
    if not any(index.across_step(clear, fogged) for index in indexes):
        return []
    (x, y), axis = fogged, int(clear[0] == fogged[0])
    edge = max(clear[axis], fogged[axis])

    def on_edge(point: Point) -> Point:
        return (point[0], edge) if axis else (edge, point[1])

    near = {wall for index in indexes for cell in product((x - 1, x), (y - 1, y)) for wall in index.in_cell(cell)}
    pieces = [(piece, walls.middle(piece)) for wall in near for piece in walls.cut(wall)]
    pieces = [(piece, at) for piece, at in pieces if x <= at[0] <= x + 1 and y <= at[1] <= y + 1]
    strips: list[Ring] = []
    for piece, at in pieces:
        is_behind = any(other != piece and touches(at, on_edge(at), other.start, other.end) for other, _ in pieces)
        if 0 < abs(at[axis] - edge) < 0.6 and not is_behind:
            corners = piece.start, piece.end, on_edge(piece.end), on_edge(piece.start)
            ring = [(round(across * UNIT), round(down * UNIT)) for across, down in corners]
            strips.append(ring if pyclipper.Orientation(ring) else ring[::-1])
    return strips
