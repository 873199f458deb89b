"""Tactics' way toward the nearest of some goals, through doors if need be."""

from collections.abc import Sequence
from math import inf

from rules.common.combat import Combatant
from rules.common.fortifications import breached
from rules.common.moving.doors import door_objection, doors_in_reach, has_key
from rules.common.moving.moves import Movement
from rules.common.moving.paths import distances_to, path_toward
from rules.common.moving.walkable import WalkableArea
from rules.engine.fog import cleared
from rules.engine.footprints import footprint
from rules.engine.grid import Grid, grid_of
from rules.engine.maps import Wall

PATIENCE, LONGEST_SIEGE = 10, 30
"""The rounds for which defenders wait for each new mark on their walls and gates, and in all."""


def approach(area: WalkableArea, goals: Sequence[Combatant], until_seen: int = 0) -> Movement | Wall | None:
    """The move to make, or the door to open first."""
    grid = area.board.grid
    goal = _nearest(grid, area, goals)
    if goal is None and (grid.doors or grid.fog):
        grid = _with_doors_open(area, goals)
        goal = _nearest(grid, area, goals)
        if goal and (door := _door_ahead(area, grid, goal)):
            return None if _is_worth_holding(area, door, goal) else door
    if goal is None and area.board.fortifications and area.mover.side == "foes":
        grid = _with_a_breach(area, grid, goals)
        goal = _nearest(grid, area, goals)
    if goal is None and area.mover.size > 1:
        # It fits no way to any of them, and so comes as near as it can.
        grid = area.board.grid
        on_foot = grid.distances[area.start]
        goal = min((one for one in goals if one.at in on_foot), key=lambda one: on_foot[one.at], default=None)
    path = path_toward(area, goal, grid, until_seen) if goal else ()
    return Movement(path[-1], path, goal.id) if goal and path else None


def _is_worth_holding(area: WalkableArea, door: Wall, goal: Combatant) -> bool:
    """Defenders keep a gate barred, unless a friend is shut out with the enemy or the siege is getting nowhere."""
    board, mover = area.board, area.mover
    is_a_gate = door.id in board.obstacles.doors and any(door.id in one.walls for one in board.fortifications)
    if not (is_a_gate and mover.side == "party" and goal.side == "foes"):
        return False
    outside = board.grid.distances[goal.at]
    limit = min(PATIENCE * (1 + sum(one.struck for one in board.fortifications)), LONGEST_SIEGE)
    return board.round <= limit and not any(ally.at in outside for ally in board.allies(mover))


def has_way(area: WalkableArea, goals: Sequence[Combatant]) -> bool:
    """Whether any of them can be walked to, through doors that the mover could open."""
    return _nearest(_with_doors_open(area, goals), area, goals) is not None


def _with_a_breach(area: WalkableArea, grid: Grid, goals: Sequence[Combatant]) -> Grid:
    """The way in once the gates are broken, or failing that the walls. It leads a foe to where it will batter."""
    weak = [one for one in area.board.fortifications if not one.is_massive]
    gateless = grid_of(breached(grid.map, [one for one in weak if one.is_gate]), grid.opened)
    return gateless if _nearest(gateless, area, goals) else grid_of(breached(grid.map, weak), grid.opened)


def _with_doors_open(area: WalkableArea, goals: Sequence[Combatant]) -> Grid:
    """Those that the mover could open. A barred one counts only if it is needed, so it is met from the right side.

    Any fog is left out, since it draws back from the party, and the foes can wait at its edge.
    """
    grid, holding = area.board.grid, area.board.obstacles.doors
    shut = {id: door for id, door in holding.items() if door.is_secret or not has_key(door, area.mover.sheet)}
    while True:
        grid = grid_of(cleared(grid.map), frozenset(grid.doors).difference(shut))
        bars = {id: door.barred_from for id, door in shut.items() if door.fastening == "barred" and not door.is_secret}
        lifted = [id for id, side in bars.items() if side in grid.distances[area.start]]
        if not lifted or _nearest(grid, area, goals):
            return grid
        shut = {id: door for id, door in shut.items() if id not in lifted}


def walk_between(grid: Grid, mover: Combatant, goal: Combatant) -> float:
    """The squares of walking that part the two, which are 1 if they are adjacent and infinite if there is no way."""
    if mover.size == 1 == goal.size:
        return grid.distances[mover.at].get(goal.at, inf)
    room = grid.for_size[mover.size]
    walks = room.distances[mover.at]
    return 1 + min([walks.get(spot, inf) for spot in room.spots_beside[goal.at, goal.size]], default=inf)


def _nearest(grid: Grid, area: WalkableArea, goals: Sequence[Combatant]) -> Combatant | None:
    if area.board.has_large:
        closest = min(goals, key=lambda goal: walk_between(grid, area.mover, goal), default=None)
        return closest if closest and walk_between(grid, area.mover, closest) < inf else None
    distances, nearest, least = grid.distances[area.start], None, inf
    for goal in goals:
        if (distance := distances.get(goal.at, inf)) < least:
            nearest, least = goal, distance
    return nearest


def _door_ahead(area: WalkableArea, all_open: Grid, goal: Combatant) -> Wall | None:
    board, start, mover, distances = area.board, area.start, area.mover, distances_to(all_open, area.mover, goal)
    ahead = [spot for spot in all_open.for_size[mover.size].steps[start] if distances[spot] < distances[start]]
    steps = [step for spot in ahead for step in zip(mover.squares, footprint(spot, mover.size), strict=True)]
    if mover.size > 1 and distances[start] == 1:
        # The goal is right behind a door, which the mover needn't fit through.
        steps += [(own, theirs) for own in mover.squares for theirs in goal.squares if theirs in all_open.steps[own]]
    shut = {wall.id for step in steps for wall in board.grid.walls_between(*step)}
    doors = (door for door in doors_in_reach(board, mover) if door.id in shut)
    return next((door for door in doors if not door_objection(board, area.mover, door.id)), None)
