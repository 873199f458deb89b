"""What follows from a map's walls and ground alone, whichever doors are open and wherever the fog lies."""

from functools import cached_property
from weakref import WeakValueDictionary

from msgspec.structs import replace

from rules.engine.geometry import HEADINGS
from rules.engine.maps import BattleMap, Square, Wall
from rules.engine.memo import Memo
from rules.engine.wall_index import WallIndex

Doors = frozenset[str]
NO_DOORS: Doors = frozenset()
REMEMBERED_LINES = 125_000
# Straight steps first, so that of two equal ways the straighter is found.
_OFFSETS = sorted(HEADINGS.values(), key=lambda offset: all(offset))


class Layout:
    """Get one from `layout_of`. Every grid of a map shares it, so a door or a stroke of fog costs no geometry."""

    def __init__(self, map: BattleMap) -> None:
        self.map = map
        """Without its fog."""
        self.ground = {ground.at: ground for ground in map.ground}
        self.difficult = frozenset(ground.at for ground in map.ground if ground.terrain == "difficult")
        self.cover = frozenset(ground.at for ground in map.ground if ground.cover)
        self.doors = {wall.id: wall for wall in map.walls if wall.door}
        area = map.width * map.height
        self.steps = Memo(self._steps_from, area + 1)
        """Square → each neighbour that can be stepped to with every door open → the cost of that."""
        self.doorways = Memo(self._doorways_from, area + 1)
        """Square → each of those neighbours that lies through doors → the doors."""
        self.doors_beside = Memo(self._doors_beside, area + 1)
        """Square → the doors that lie across a straight step from it, in the map's order."""
        self.sight = Memo(self._doors_in_sight, REMEMBERED_LINES)
        """A pair of squares → the doors that must be open for one to see the other, or None if a wall is between."""

    @cached_property
    def walls(self) -> WallIndex:
        """All but the doors. The builder seldom asks for it, and changes the walls at every stroke."""
        return WallIndex(wall for wall in self.map.walls if not wall.door)

    @cached_property
    def door_index(self) -> WallIndex:
        return WallIndex(self.doors.values())

    def _steps_from(self, square: Square) -> dict[Square, int]:
        (x, y), width, height, difficult = square, self.map.width, self.map.height, self.difficult
        around = [(x + across, y + down) for across, down in _OFFSETS]
        if not (0 < x < width - 1 and 0 < y < height - 1):
            around = [other for other in around if self.map.holds(other)]
        if self.walls.has_any_around(square):
            around = [other for other in around if self._can_step(square, other)]
        return {other: 2 if other in difficult else 1 for other in around}

    def _can_step(self, square: Square, other: Square) -> bool:
        if (back := self.steps.get(other)) is not None and self.map.holds(square):
            return square in back
        met = self.walls.across_step(square, other)
        return not (met and any(wall.blocks_feet for wall in met))

    def _doorways_from(self, square: Square) -> dict[Square, Doors]:
        if not self.door_index.has_any_around(square):
            return {}
        met = {other: self.door_index.across_step(square, other) for other in self.steps[square]}
        return {
            other: frozenset(door.id for door in doors if door.blocks_feet) for other, doors in met.items() if doors
        }

    def _doors_beside(self, square: Square) -> tuple[Wall, ...]:
        ends = [(square[0] + across, square[1] + down) for across, down in _OFFSETS[:4]]
        met = {door.id for end in ends for door in self.door_index.across_step(square, end)}
        return tuple(door for id, door in self.doors.items() if id in met) if met else ()

    def _doors_in_sight(self, pair: tuple[Square, Square]) -> Doors | None:
        if (back := pair[::-1]) in self.sight:
            return self.sight[back]
        if any(wall.blocks_sight for wall in self.walls.between(*pair)):
            return None
        doors = self.door_index.between(*pair) if self.doors else ()
        return frozenset(door.id for door in doors if door.blocks_sight) or NO_DOORS


_in_use: WeakValueDictionary[BattleMap, Layout] = WeakValueDictionary()
"""Each lasts as long as one of its grids does."""


def layout_of(map: BattleMap) -> Layout:
    bare = replace(map, fog=()) if map.fog else map
    return _in_use.get(bare) or _in_use.setdefault(bare, Layout(bare))
