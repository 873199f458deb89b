"""Walking, and what follows from it (SA-23)."""

from rules.common.moving.halting import path_until_ambush
from rules.common.moving.walkable import Path, WalkableArea
from rules.common.refereeing.referee import look_around
from rules.engine.geometry import direction
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.conditions import interrupt_task, release_hold
from rules.steel_age.combat.fighter import Fighter


def walkable_area(board: SteelAgeBoard, mover: Fighter, withdrawing: bool = False) -> WalkableArea:
    return WalkableArea(
        board,
        mover,
        board.options.withdrawal_squares if withdrawing else mover.squares_a_move,
        halts=True,
        leaving=withdrawing,
    )


def walk(board: SteelAgeBoard, table: Table, mover: Fighter, path: Path, turning: bool = True) -> None:
    """SA-24, SA-25: a mover faces the way of the last step, and is brought up short by anyone hidden."""
    path = path_until_ambush(board, table, mover, path)
    if path and turning:
        mover.facing = direction(path[-2] if len(path) > 1 else mover.at, path[-1])
    board.put_at(mover, path[-1] if path else mover.at)
    mover.taking_cover = False


def after_move(board: SteelAgeBoard, table: Table) -> None:
    """What follows from anyone standing somewhere new (SA-25, SA-32, SA-47)."""
    look_around(board, table)
    for fighter in board.fighters.values():
        if fighter.task and board.is_engaged(fighter):
            interrupt_task(table, fighter, "Engaged")
        if fighter.momentum and not board.are_adjacent(fighter, board.fighters[fighter.momentum]):
            fighter.momentum = None
        if fighter.holding and not ((held := board.up(fighter.holding)) and board.are_adjacent(fighter, held)):
            release_hold(board, table, fighter)
