"""Whether the walls of a map leave everyone somewhere to stand, and a way to their enemies."""

from collections.abc import Iterable

from msgspec.structs import replace

from play.maps.walls import around, distance_to
from rules.common.setup import ON_CALL, Entrant, Setup
from rules.engine import fog
from rules.engine.errors import Illegal
from rules.engine.geometry import centre
from rules.engine.grid import Grid, grid_of
from rules.engine.maps import BattleMap, Point, Square, square_name

_HAIR = 0.01


def is_walled_through(map: BattleMap, at: Square) -> bool:
    """Whether a wall runs through the middle of a square, and so traps whoever stands there."""
    middle = centre(at)
    return any(
        wall.blocks_feet and distance_to(middle, wall) < _HAIR for wall in around(map.walls, middle, middle, _HAIR)
    )


def check_walls(before: BattleMap, after: BattleMap, everyone: Iterable[tuple[str, Square, int]]) -> None:
    """Refuse new walls that run through anyone, who is given as a name, a spot and a size."""
    known = set(before.walls)
    drawn = replace(after, walls=tuple(wall for wall in after.walls if wall not in known))
    for name, at, size in everyone:
        if size > 1:
            is_cut = not grid_of(drawn).for_size[size].fits[at]
        else:
            is_cut = is_walled_through(drawn, at) and not is_walled_through(before, at)
        if is_cut:
            raise Illegal(f"That would run through {name}, at {square_name(at)}. Move them first.")


def unreachable_foes(setup: Setup) -> list[Entrant]:
    """The foes whom nobody of the party can walk to or get a sight of, with every door open that can be."""
    if setup.mapless:
        return []
    grid = grid_of(
        fog.cleared(setup.map), frozenset(wall.id for wall in setup.map.walls if wall.door) - _shut_for_good(setup)
    )
    arriving = [one for one in setup.entrants if one.wave != ON_CALL]
    foes = [one for one in arriving if one.side == "foes"]
    ours = _reached(grid, [one.at for one in arriving if one.side == "party"], {one.at for one in foes})
    if not (foes := [one for one in foes if one.at not in ours]):
        return []
    # Only a window lets sight through where feet can't follow, so both sides must be able to get to one.
    windows = [wall for wall in setup.map.walls if wall.blocks_feet and not wall.blocks_sight]
    sills = {at for wall in windows for at in fog.block(setup.map, *_widened(wall.start, wall.end))}
    return [one for one in foes if sills.isdisjoint(ours) or sills.isdisjoint(grid.distances[one.at])]


def _shut_for_good(setup: Setup) -> set[str]:
    """The doors that tactics can't open."""
    if not setup.obstacles.doors:
        return set()
    carried = {thing["name"] for one in setup.entrants for thing in one.sheet.get("things", {}).values()}
    return {
        id
        for id, door in setup.obstacles.doors.items()
        if door.is_secret or not (any(map(door.is_key, carried)) or (door.fastening == "barred" and door.barred_from))
    }


def _reached(grid: Grid, starts: list[Square], goals: set[Square]) -> set[Square]:
    """The squares that can be walked to. It stops early once they include every goal."""
    reached, edge = set(starts), set(starts)
    while edge and not goals <= reached:
        edge = {other for square in edge for other in grid.steps[square]} - reached
        reached |= edge
    return reached


def _widened(start: Point, end: Point) -> tuple[Point, Point]:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
    return (left - 0.5, top - 0.5), (right + 0.5, bottom + 0.5)


def unreachable_warning(foes: list[Entrant], setup: Setup) -> str:
    names = ", ".join(f"{one.name} ({square_name(one.at)})" for one in foes[:3])
    more = f" and {len(foes) - 3} more" if len(foes) > 3 else ""
    if _shut_for_good(setup):
        return f"Walls, or doors that are locked or secret, separate the party from {names}{more}."
    return f"Walls separate the party from {names}{more}. Add a door, or move them."
