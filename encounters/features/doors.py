"""Finding a map's doors, and keeping their settings with them."""

from math import dist, floor

from msgspec.structs import replace

from encounters.plans import Plan
from play.maps.walls import around, distance_to, middle
from rules.common.features import DoorSettings
from rules.engine.maps import BattleMap, Point, Square, Wall

TOUCH = 0.3
"""How near to a door, in squares, a tap counts as on it."""
_ALONG = 0.2
MAX_LEAVES = 8


def doors_of(map: BattleMap) -> dict[str, Wall]:
    return {wall.id: wall for wall in map.walls if wall.door}


def door_near(map: BattleMap, point: Point, reach: float = TOUCH) -> Wall | None:
    near = [wall for wall in around(map.walls, point, point, reach) if wall.door]
    nearest = min(near, key=lambda door: distance_to(point, door), default=None)
    return nearest if nearest and distance_to(point, nearest) <= reach else None


def lies_along(door: Wall, other: Wall) -> bool:
    return min(distance_to(middle(door), other), distance_to(middle(other), door)) <= _ALONG


def leaves_of(map: BattleMap, door: Wall) -> list[Wall]:
    """A door, and those that meet it with no wall between: to lock one leaf of a gate would lock nothing."""
    leaves = [door]
    for leaf in leaves:
        for end in (leaf.start, leaf.end):
            meeting = [one for one in around(map.walls, end, end, 0.01) if distance_to(end, one) <= 0.01]
            if len(meeting) == 2 and len(leaves) < MAX_LEAVES:
                leaves += [one for one in meeting if one.door and one not in leaves]
    return leaves


def sides_of(door: Wall) -> dict[str, Square]:
    """The square on each side of a door, by the way in which it lies.

    >>> sides_of(Wall("", (8, 3), (8, 4)))
    {'west': (7, 3), 'east': (8, 3)}
    """
    (x, y), length = middle(door), dist(door.start, door.end)
    across, down = (door.start[1] - door.end[1]) / length, (door.end[0] - door.start[0]) / length
    one, other = ((floor(x + across * step), floor(y + down * step)) for step in (0.75, -0.75))
    axis = int(abs(down) > abs(across))
    names = ("north", "south") if axis else ("west", "east")
    return dict(zip(names, sorted((one, other), key=lambda square: square[axis]), strict=True))


def with_settings(plan: Plan, door: Wall, settings: DoorSettings) -> Plan:
    ids = {leaf.id for leaf in leaves_of(plan.map, door)}
    others = {id: one for id, one in plan.doors.items() if id not in ids}
    if settings == DoorSettings():
        return replace(plan, doors=others)
    # One that stood open would hold nobody back.
    walls = tuple(replace(wall, starts_open=False) if wall.id in ids else wall for wall in plan.map.walls)
    return replace(plan, map=replace(plan.map, walls=walls), doors=others | dict.fromkeys(ids, settings))


def with_map(plan: Plan, map: BattleMap) -> Plan:
    """The plan with its walls redrawn. A door that is drawn over another, or cut from it, keeps its settings."""
    if not plan.doors:
        return replace(plan, map=map)
    before, after = doors_of(plan.map), doors_of(map)
    settings = {id: one for id, one in plan.doors.items() if id in after}
    changed = [before[id] for id in plan.doors if id in before and before[id] != after.get(id)]
    for id in after.keys() - before.keys():
        if old := next((one for one in changed if lies_along(after[id], one)), None):
            settings[id] = plan.doors[old.id]
    return replace(plan, map=map, doors=settings)
