"""Tactics' way toward the nearest of some goals, through doors if need be."""

from rules.engine.grid import Grid, grid_of
from rules.steel_age.actions import Door, Move, doors_beside, stuck_objection
from rules.steel_age.board import Battle
from rules.steel_age.fighter import Fighter
from rules.steel_age.footwork import path_toward


def approach(board: Battle, me: Fighter, goals: list[Fighter], until_seen: int = 0) -> Move | Door | None:
    if not goals or stuck_objection(me):
        return None
    grid = board.grid
    goal = _nearest(grid, me, goals)
    if goal is None and grid.doors:
        grid = grid_of(grid.map, frozenset(grid.doors))
        goal = _nearest(grid, me, goals)
        if goal and (door := _door_ahead(board, me, grid, goal)):
            return door
    path = path_toward(board, me, goal, grid, until_seen) if goal else ()
    return Move(path[-1], path, goal.id) if goal and path else None


def _nearest(grid: Grid, me: Fighter, goals: list[Fighter]) -> Fighter | None:
    distances = grid.distances[me.at]
    reachable = [goal for goal in goals if goal.at in distances]
    return min(reachable, key=lambda goal: distances[goal.at]) if reachable else None


def _door_ahead(board: Battle, me: Fighter, all_open: Grid, goal: Fighter) -> Door | None:
    distances = all_open.distances[goal.at]
    ahead = [square for square in all_open.steps[me.at] if distances[square] < distances[me.at]]
    shut = {wall.id for square in ahead for wall in board.grid.walls_between(me.at, square)}
    return next((Door(door.id) for door in doors_beside(board, me.at) if door.id in shut), None)
