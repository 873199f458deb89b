"""Changes to a plan's map."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist, floor

from msgspec.structs import replace

from encounters.plans import Plan, room_near
from rules.common.brushes import Brush
from rules.common.ready_maps import ReadyMap
from rules.engine.errors import Illegal
from rules.engine.maps import MAX_WALLS, BattleMap, Ground, Point, Square, Wall

LINES = {"wall": {}, "door": {"door": True}, "window": {"blocks_sight": False}}
_TOUCH = 0.25
"""How near to a wall, in squares, a tap of the eraser counts as on it."""


def _pieces(wall: Wall) -> Iterator[Wall]:
    """A wall along the grid is cut at every corner, so that one square's worth can be erased or made a door."""
    (left, top), (right, bottom) = sorted((wall.start, wall.end))
    if (left != right and top != bottom) or any(value % 1 for value in (left, top, right, bottom)):
        yield wall
        return
    corners = [(x, y) for x in range(int(left), int(right) + 1) for y in range(int(top), int(bottom) + 1)]
    for start, end in pairwise(corners):
        yield replace(wall, start=start, end=end)


def with_walls(map: BattleMap, walls: list[Wall]) -> BattleMap:
    latest = {frozenset((piece.start, piece.end)): piece for wall in walls for piece in _pieces(wall)}
    if len(latest) > MAX_WALLS:
        raise Illegal(f"A map can have {MAX_WALLS} pieces of wall.")
    return replace(map, walls=tuple(replace(wall, id=f"w{number}") for number, wall in enumerate(latest.values(), 1)))


def _middle(wall: Wall) -> Point:
    return (wall.start[0] + wall.end[0]) / 2, (wall.start[1] + wall.end[1]) / 2


def _gap(point: Point, wall: Wall) -> float:
    (x, y), across, down = wall.start, wall.end[0] - wall.start[0], wall.end[1] - wall.start[1]
    along = min(max(((point[0] - x) * across + (point[1] - y) * down) / (across**2 + down**2), 0), 1)
    return dist(point, (x + along * across, y + along * down))


def _line(map: BattleMap, tool: str, start: Point, end: Point) -> BattleMap:
    first, last = ((min(max(round(x), 0), map.width), min(max(round(y), 0), map.height)) for x, y in (start, end))
    if first == last:
        raise Illegal("A wall runs from one corner to another.")
    return with_walls(map, [*map.walls, Wall("", first, last, **LINES[tool])])


def _painted(was: Ground, brush: Brush | None, settings: tuple[str, ...]) -> Ground:
    if brush is None:
        return Ground(was.at)
    if brush.paints == "terrain":
        return replace(was, terrain=brush.key, detail=settings)
    return replace(was, **{brush.paints: int(settings[0]) if settings else 1})


def _paint(map: BattleMap, brush: Brush | None, settings: tuple[str, ...], squares: list[Square]) -> BattleMap:
    ground = {square.at: square for square in map.ground}
    for at in squares:
        ground[at] = _painted(ground.get(at, Ground(at)), brush, settings)
    return replace(map, ground=tuple(square for square in ground.values() if square != Ground(square.at)))


def stroke(map: BattleMap, tool: str | Brush, start: Point, end: Point, settings: tuple[str, ...] = ()) -> BattleMap:
    """A line between the corners nearest to two points, or the block of squares that they span."""
    if isinstance(tool, str) and tool in LINES:
        return _line(map, tool, start, end)
    (left, right), (top, bottom) = (sorted((floor(start[axis]), floor(end[axis]))) for axis in (0, 1))
    if tool == "erase":
        walls = [piece for wall in map.walls for piece in _pieces(wall)]
        if dist(start, end) > _TOUCH:
            map = with_walls(
                map,
                [w for w in walls if not (left <= _middle(w)[0] <= right + 1 and top <= _middle(w)[1] <= bottom + 1)],
            )
        elif walls and _gap(start, nearest := min(walls, key=lambda wall: _gap(start, wall))) <= _TOUCH:
            return with_walls(map, [wall for wall in walls if wall is not nearest])
    squares = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1) if map.holds((x, y))]
    return _paint(map, tool if isinstance(tool, Brush) else None, settings, squares)


def resized(plan: Plan, width: int, height: int) -> Plan:
    """What falls outside is cut off, and anyone standing there steps in."""
    blank = BattleMap(width, height)
    walls = [piece for wall in plan.map.walls for piece in _pieces(wall)]
    walls = [wall for wall in walls if all(x <= width and y <= height for x, y in (wall.start, wall.end))]
    map = replace(
        with_walls(blank, walls), ground=tuple(square for square in plan.map.ground if blank.holds(square.at))
    )
    taken = {entrant.at for entrant in plan.entrants if map.holds(entrant.at)}
    entrants = []
    for entrant in plan.entrants:
        taken.add(at := entrant.at if map.holds(entrant.at) else room_near(map, entrant.at, taken))
        entrants.append(replace(entrant, at=at))
    party_at, foes_at = (room_near(map, at, ()) for at in (plan.party_at, plan.foes_at))
    return replace(plan, map=map, entrants=tuple(entrants), party_at=party_at, foes_at=foes_at)


def moved_to(plan: Plan, ready: ReadyMap) -> Plan:
    """Everyone gathers afresh on the new map."""
    fresh, taken, entrants = replace(Plan.on(ready), takes_part=plan.takes_part), set[Square](), []
    for entrant in plan.entrants:
        place = fresh.gathered(entrant.side, taken)
        taken.add(place.at)
        entrants.append(replace(entrant, at=place.at, facing=place.facing))
    return replace(fresh, entrants=tuple(entrants))
