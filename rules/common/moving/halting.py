"""What brings a move up short: a trap, or someone hidden."""

from collections.abc import Sequence
from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.hiding import hidden_enemies_beside, reveal
from rules.common.moving.walkable import Path, WalkableArea
from rules.common.traps import StepOnTrap
from rules.engine.footprints import footprint
from rules.engine.steps import Step, Table


def path_until_ambush(board: Battlefield[Any], table: Table, mover: Combatant, path: Path) -> Path:
    """As much of a path as is walked before a trap or someone hidden brings the mover up short."""
    path, sequel = halted_path(board, table, mover, path)
    if sequel:
        table.then(*sequel)
    return path


def halted_path(
    board: Battlefield[Any], table: Table, mover: Combatant, path: Path
) -> tuple[Path, Sequence[Step[Any]]]:
    """The same, with the steps that must follow the walk. Foes know their own traps."""
    sequel: Sequence[Step[Any]] = ()
    if board.obstacles.traps and mover.side == "party":
        taken, traps = WalkableArea(board, mover, 0).taken, board.obstacles.traps
        for length, square in enumerate(path, 1):
            under = set(footprint(square, mover.size)).difference(footprint((mover.at, *path)[length - 1], mover.size))
            if square not in taken and (sequel := [StepOnTrap(mover.id, one.id) for one in traps if one.at in under]):
                path = path[:length]
                break
    return _until_someone_hidden(board, table, mover, path), sequel


def _until_someone_hidden(board: Battlefield[Any], table: Table, mover: Combatant, path: Path) -> Path:
    if not board.hidden():
        return path
    for length, square in enumerate(path, 1):
        if lurkers := [one for one in hidden_enemies_beside(board, mover, square) if one.is_up]:
            for lurker in lurkers:
                reveal(table, lurker)
            taken = WalkableArea(board, mover, 0).taken
            while length and path[length - 1] in taken:
                length -= 1
            return path[:length]
    return path
