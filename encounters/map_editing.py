"""Changes to a plan's map."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, pairwise
from math import dist, floor

from msgspec.structs import replace

from campaigns.models.keys import new_key
from encounters.features import editing
from encounters.features.doors import lies_along, with_map
from encounters.plans import Plan, free_square_near
from play.maps.walls import LINES, around, chord, clipped, distance_to, is_freehand, lengths, middle, stretch_at
from rules.common.brushes import Brush
from rules.common.ready_maps import ReadyMap
from rules.common.spacing import squares_of
from rules.engine import fog
from rules.engine.errors import Illegal
from rules.engine.footprints import footprint
from rules.engine.grid import grid_of
from rules.engine.lights import Lighting
from rules.engine.maps import MAX_WALLS, BattleMap, Ground, Point, Square, Wall, fogged

_NEXT = {"wall": "door", "door": "window", "window": "wall"}
_ALONG = 0.2
_TOUCH = 0.25
"""How near to a wall, in squares, a tap of the eraser counts as on it."""


def pieces_of(wall: Wall) -> Iterator[Wall]:
    """A wall along the grid, cut at every corner, so that one square's worth can be erased or made a door."""
    (left, top), (right, bottom) = sorted((wall.start, wall.end))
    if (left != right and top != bottom) or is_freehand(wall):
        yield wall
        return
    corners = [(x, y) for x in range(int(left), int(right) + 1) for y in range(int(top), int(bottom) + 1)]
    for start, end in pairwise(corners):
        yield replace(wall, start=start, end=end)


def _exchanged(map: BattleMap, old: Sequence[Wall], new: Iterable[Wall]) -> BattleMap:
    """Of two new walls in one place, the later stands. A wall that stays as it was keeps its id and its turn."""
    latest = {frozenset((piece.start, piece.end)): piece for wall in new for piece in pieces_of(wall)}
    for door in (wall for wall in old if wall.door):
        # A wide door that nothing has been drawn over stays one door.
        parts = {frozenset((piece.start, piece.end)): piece for piece in pieces_of(door)}
        if len(parts) > 1 and all(latest.get(ends) == piece for ends, piece in parts.items()):
            latest |= dict.fromkeys(parts, door)
    before = {replace(wall, id=""): wall for wall in old}
    after = [before.get(replace(wall, id="")) or replace(wall, id="") for wall in dict.fromkeys(latest.values())]
    gone, added = set(old).difference(after), [wall for wall in after if not wall.id]
    kept = [wall for wall in map.walls if wall not in gone]
    if len(kept) + len(added) > MAX_WALLS:
        raise Illegal(f"A map can have at most {MAX_WALLS} pieces of wall.")
    taken = {wall.id for wall in map.walls}
    ids = (id for number in count(len(kept) + 1) if (id := f"w{number}") not in taken)
    doors = [wall for wall in old if wall.door and wall in gone]

    def id_for(wall: Wall) -> str:
        """A door that is drawn over another, or cut from it, is still that door."""
        if wall.door and (was := next((door for door in doors if lies_along(wall, door)), None)):
            doors.remove(was)
            return was.id
        return next(ids)

    return replace(map, walls=(*kept, *[replace(wall, id=id_for(wall)) for wall in added]))


def _line(map: BattleMap, tool: str, start: Point, end: Point) -> BattleMap:
    """The map with a new line of wall, which replaces any freehand wall that lies close along it."""
    first, last = ((min(max(round(x), 0), map.width), min(max(round(y), 0), map.height)) for x, y in (start, end))
    if first == last:
        raise Illegal("A wall runs from one corner to another.")
    line = Wall("", first, last, **LINES[tool])

    def is_under(piece: Wall) -> bool:
        return is_freehand(piece) and max(distance_to(piece.start, line), distance_to(piece.end, line)) <= _ALONG

    near = around(map.walls, first, last, _ALONG)
    return _exchanged(map, near, [*_without(near, is_under), line])


def _without(walls: Iterable[Wall], goes: Callable[[Wall], bool]) -> Iterator[Wall]:
    """The walls that remain after erasing. A freehand wall is cut up only if some of it goes."""
    for wall in (piece for whole in walls for piece in pieces_of(whole)):
        pieces = lengths(wall)
        kept = [piece for piece in pieces if not goes(piece)]
        yield from [wall] if len(kept) == len(pieces) else kept


def _stretch(near: Iterable[Wall], point: Point, reach: float) -> tuple[list[Wall], list[Wall]]:
    return stretch_at(point, [piece for wall in near for piece in pieces_of(wall)], reach)


def _retyped(map: BattleMap, point: Point) -> BattleMap:
    stretch, rest = _stretch(near := around(map.walls, point, point, 1), point, 2 * _TOUCH)
    if not stretch:
        raise Illegal("Tap a wall, a door or a window.")
    start, end = chord(stretch)
    return _exchanged(map, near, [*rest, Wall("", start, end, **LINES[_NEXT[stretch[0].kind]])])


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
    if tool == "retype":
        return _retyped(map, start)
    if tool == "fog":
        return fog.stroke(map, settings[0], start, end)
    near = around(map.walls, start, end, 1) if tool == "erase" else []
    if tool == "erase" and dist(start, end) > _TOUCH:
        spans = [sorted((floor(start[axis]), floor(end[axis]))) for axis in (0, 1)]

        def is_inside(piece: Wall) -> bool:
            return all(low <= value <= high + 1 for value, (low, high) in zip(middle(piece), spans, strict=True))

        map = _exchanged(map, near, _without(near, is_inside))
    elif tool == "erase" and (found := _stretch(near, start, _TOUCH))[0]:
        return _exchanged(map, near, found[1])
    squares = fog.block(map, start, end)
    return _paint(map, tool if isinstance(tool, Brush) else None, settings, squares)


def erased(plan: Plan, start: Point, end: Point) -> Plan:
    """A drag clears its block of everything. A tap takes one thing: a wall, or else a feature, or else the ground."""
    map, block = stroke(plan.map, "erase", start, end), set(fog.block(plan.map, start, end))
    inside = [one for one in editing.everything(plan) if editing.square_of(one) in block]
    if dist(start, end) > _TOUCH:
        return editing.without(with_map(plan, map), inside)
    return editing.without(plan, inside[-1:]) if inside and map.walls == plan.map.walls else with_map(plan, map)


def resized(plan: Plan, width: int, height: int) -> Plan:
    """The plan on a map of another size. What falls outside is cut off, and anyone standing there steps in."""
    blank = fog.with_fog(BattleMap(width, height), fogged(plan.map.fog))
    walls = list(clipped(plan.map.walls, width, height))
    ground = tuple(square for square in plan.map.ground if blank.holds(square.at))
    map = _exchanged(replace(blank, walls=plan.map.walls, ground=ground), plan.map.walls, walls)
    return gathered_onto_map(with_map(plan, map))


def gathered_onto_map(plan: Plan) -> Plan:
    map = plan.map
    staying = {one.id: one for one in plan.entrants if all(map.holds(square) for square in one.squares)}
    taken = squares_of(staying.values())
    entrants = []
    for entrant in plan.entrants:
        at = entrant.at if entrant.id in staying else free_square_near(map, entrant.at, taken, entrant.size)
        taken.update(footprint(at, entrant.size))
        entrants.append(replace(entrant, at=at))
    party_at, foes_at = (free_square_near(map, at, ()) for at in (plan.party_at, plan.foes_at))
    plan = replace(plan, entrants=tuple(entrants), party_at=party_at, foes_at=foes_at)
    return editing.gathered_onto_map(plan)


def with_starting_areas(map: BattleMap) -> ReadyMap:
    """The map, with a square for each side to gather at.

    The sides gather well apart, in a part of the map where they can meet: the largest that has a door.
    """
    grid, parts, seen = grid_of(map, frozenset(wall.id for wall in map.walls if wall.door)), [], set[Square]()
    for square in fog.block(map, (0, 0), (map.width, map.height)):
        if square not in seen:
            parts.append(set(grid.distances[square]))
            seen |= parts[-1]
    doorways = {(floor(x), floor(y)) for x, y in [middle(door) for door in grid.doors.values()]}
    part = sorted(max(parts, key=lambda part: (len(part) > 8 and not doorways.isdisjoint(part), len(part))))
    west, east = ((map.width * share, map.height / 2) for share in (0.25, 0.7))
    return ReadyMap("", map, min(part, key=partial(dist, west)), min(part, key=partial(dist, east)))


def moved_to(plan: Plan, ready: ReadyMap) -> Plan:
    """The plan on a new map, where everyone gathers afresh. Its features stay, and its locks and lights go."""
    fresh = replace(Plan.on(ready), takes_part=plan.takes_part, own_sight=plan.own_sight, features=plan.features)
    fresh = replace(fresh, lighting=Lighting(plan.lighting.is_dark), delve=plan.delve, map_id=new_key())
    taken, entrants = set[Square](), []
    for entrant in plan.entrants:
        place = fresh.gathered(entrant.side, taken, entrant.size)
        taken.update(footprint(place.at, entrant.size))
        entrants.append(replace(entrant, at=place.at, facing=place.facing))
    return editing.gathered_onto_map(replace(fresh, entrants=tuple(entrants)))
