"""Making a file's doors usable on a grid, where a step runs from the centre of one square to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import dist, floor

from msgspec.structs import replace

from play.maps.walls import cut, distance_to, middle
from rules.engine.errors import Malformed
from rules.engine.geometry import centre, touches
from rules.engine.maps import BattleMap, Point, Square, Wall

MAX_CROWDING = 500_000
"""The pieces of wall near a door or a window, summed over them all."""
_BESIDE = 0.2
"""A wall this near to a portal, and running its way, is the wall that it is set in."""
_WIDENINGS = (0.2, 0.4, 0.6)
_HAIR = 0.01


def off_centre(wall: Wall) -> Wall:
    """The wall, moved off the centres of squares.

    On a map drawn half a square off the grid, every wall would touch a centre, and shut its doors and corridors.
    """
    x, y, far_x, far_y = (
        round(floor(value) + 0.5 + _HAIR, 3) if abs(value % 1 - 0.5) < _HAIR else value
        for value in (*wall.start, *wall.end)
    )
    return replace(wall, start=(x, y), end=(far_x, far_y))


def _measured(portal: Wall, point: Point) -> tuple[float, float]:
    """How far along the portal from its start, and how far to one side of it."""
    (x, y), length = portal.start, dist(portal.start, portal.end)
    across, down = (portal.end[0] - x) / length, (portal.end[1] - y) / length
    return (point[0] - x) * across + (point[1] - y) * down, (point[1] - y) * across - (point[0] - x) * down


def _between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share, 3), round(start[1] + (end[1] - start[1]) * share, 3)


def _along(portal: Wall, distance: float) -> Point:
    return _between(portal.start, portal.end, distance / dist(portal.start, portal.end))


def _runs_with(portal: Wall, wall: Wall) -> bool:
    (along, aside), (far_along, far_aside) = _measured(portal, wall.start), _measured(portal, wall.end)
    return abs(far_along - along) > abs(far_aside - aside)


def _under(portal: Wall, wall: Wall) -> tuple[Point, Point] | None:
    """The part of a wall that lies along a portal."""
    if not _runs_with(portal, wall):
        return None
    first, last, limits = 0.0, 1.0, ((0, dist(portal.start, portal.end)), (-_BESIDE, _BESIDE))
    for start, end, (low, high) in zip(_measured(portal, wall.start), _measured(portal, wall.end), limits, strict=True):
        if start != end:
            enters, leaves = sorted(((low - start) / (end - start), (high - start) / (end - start)))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= start <= high:
            return None
    if (last - first) * dist(wall.start, wall.end) < _HAIR:
        return None
    return _between(wall.start, wall.end, first), _between(wall.start, wall.end, last)


def _set_in(portal: Wall, near: Iterable[Wall]) -> list[Wall]:
    """The walls with a gap for the portal. Jambs join it to a wall that was a little to one side."""
    kept, ends = [], Counter[Point]()
    for wall in near:
        if not wall.door and (part := _under(portal, wall)):
            kept += [replace(wall, end=part[0]), replace(wall, start=part[1])]
            ends.update(part)
        else:
            kept.append(wall)
    length = dist(portal.start, portal.end)
    for end in (end for end, count in ends.items() if count == 1):
        along = _measured(portal, end)[0]
        foot = portal.start if along < _HAIR else portal.end if along > length - _HAIR else _along(portal, along)
        kept.append(Wall("", end, foot))
    return [wall for wall in kept if wall.start != wall.end]


def _squares(wall: Wall, margin: int = 0) -> set[Square]:
    crossed = {(floor(x), floor(y)) for x, y in map(middle, cut(wall))}
    if not margin:
        return crossed
    reach = range(-margin, margin + 1)
    return {(x + across, y + down) for x, y in crossed for across, down in product(reach, reach)}


def _is_passable(door: Wall, near: Sequence[Wall]) -> bool:
    """Whether straight steps lead through it, as they must for anyone to reach its handle."""
    sides = set()
    for square, (across, down) in product(_squares(door, 1), ((1, 0), (0, 1))):
        step = centre(square), centre((square[0] + across, square[1] + down))
        if touches(*step, door.start, door.end) and not any(touches(*step, one.start, one.end) for one in near):
            sides |= {aside > 0 for end in step if abs(aside := _measured(door, end)[1]) > 1e-6}
    return len(sides) == 2


def _wider(door: Wall, near: Sequence[Wall]) -> Iterator[Wall]:
    """Wider versions of a door.

    By as little as may be, into the wall at either end, and never past a corner into another room.
    """
    length = dist(door.start, door.end)
    for more in _WIDENINGS:
        for end, new in ((door.start, _along(door, -more)), (door.end, _along(door, length + more))):
            added = Wall("", end, new)
            met = [wall for wall in near if min(distance_to(wall.start, added), distance_to(wall.end, added)) < _HAIR]
            met += [wall for wall in near if touches(end, new, wall.start, wall.end)]
            if any(_under(added, wall) for wall in near) and all(_runs_with(door, one) and not one.door for one in met):
                yield replace(door, start=new) if end == door.start else replace(door, end=new)


def _joined(door: Wall, other: Wall) -> Wall | None:
    """Two doors as one, if they are its two leaves."""
    ends = sorted((door.start, door.end, other.start, other.end), key=lambda end: _measured(door, end)[0])
    is_in_line = all(abs(_measured(door, end)[1]) < _BESIDE for end in ends)
    is_pair = other.door and is_in_line and {door.start, door.end} & {other.start, other.end}
    return replace(door, start=ends[0], end=ends[-1]) if is_pair and ends[0] != ends[-1] else None


def _made_passable(door: Wall, near: list[Wall]) -> list[Wall]:
    """The door and the walls around it, once it can be walked through, or else as they are."""
    around = _set_in(door, near)
    if _is_passable(door, around):
        return [*around, door]
    for other in near:
        if both := _joined(door, other):
            rest = _set_in(both, (wall for wall in near if wall is not other))
            if _is_passable(both, rest):
                return [*rest, both]
    for wider in _wider(door, near):
        if _is_passable(wider, rest := _set_in(wider, near)):
            return [*rest, wider]
    return [*around, door]


class _WallIndex:
    """Walls by the squares that they cross, in the order of their coming."""

    def __init__(self, walls: Iterable[Wall]) -> None:
        self.walls: dict[Wall, int] = {}
        self.crossing: dict[Square, set[Wall]] = defaultdict(set)
        self.added = self.looked_at = 0
        self.exchange([], walls)

    def near(self, portal: Wall) -> list[Wall]:
        found = {wall for square in _squares(portal, 2) for wall in self.crossing[square] if wall in self.walls}
        self.looked_at += len(found)
        if self.looked_at > MAX_CROWDING:
            raise Malformed(f"That map has more than {MAX_CROWDING:,} pieces of wall around its doors and windows.")
        return sorted(found, key=self.walls.__getitem__)

    def exchange(self, old: Iterable[Wall], new: Iterable[Wall]) -> None:
        fresh = dict.fromkeys(new)
        for wall in (wall for wall in old if wall not in fresh):
            del self.walls[wall]
        for wall in (wall for wall in fresh if wall not in self.walls):
            self.walls[wall] = self.added = self.added + 1
            for square in _squares(wall):
                self.crossing[square].add(wall)


def fitted(walls: Sequence[Wall]) -> list[Wall]:
    """The walls with their openings set in: a window replaces the wall under it, and a door the wall or window."""
    index = _WallIndex(wall for wall in walls if wall.kind == "wall")
    for window in (wall for wall in walls if wall.kind == "window"):
        index.exchange(near := index.near(window), [*_set_in(window, near), window])
    doors = []
    for door in sorted((wall for wall in walls if wall.door), key=lambda door: -round(dist(door.start, door.end), 1)):
        # One that is drawn twice would have to be opened twice.
        if not any(
            one.door and max(distance_to(door.start, one), distance_to(door.end, one)) < _BESIDE
            for one in index.near(door)
        ):
            index.exchange([], [door])
            doors.append(door)
    for door in (door for door in doors if door in index.walls):
        near = index.near(door)
        index.exchange(near, _made_passable(door, [wall for wall in near if wall != door]))
    return list(index.walls)


def impassable(map: BattleMap) -> list[Square]:
    """Where the doors are that nobody can walk through, apart from those that lead off the map."""
    index, found = _WallIndex(map.walls), []
    for door in (wall for wall in map.walls if wall.door):
        x, y = middle(door)
        is_inside = 0.5 < x < map.width - 0.5 and 0.5 < y < map.height - 0.5
        if is_inside and not _is_passable(door, [wall for wall in index.near(door) if wall != door]):
            found.append((floor(x), floor(y)))
    return found
