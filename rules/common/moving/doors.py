"""Doors within a fighter's reach."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.hiding import reveal
from rules.engine.maps import Square, Wall
from rules.engine.steps import Table


def doors_beside(board: Battlefield[Any], square: Square) -> tuple[Wall, ...]:
    """The doors that lie across a straight step from here."""
    return board.grid.doors_beside[square]


def door_label(board: Battlefield[Any], door: Wall) -> str:
    return "Shut the door" if door.id in board.grid.opened else "Open the door"


def door_objection(board: Battlefield[Any], fighter: Combatant, id: str) -> str | None:
    return None if id in [door.id for door in doors_beside(board, fighter.at)] else "That door is out of reach."


def toggle_door(board: Battlefield[Any], table: Table, rule: str, fighter: Combatant, door: str) -> None:
    reveal(table, fighter)
    board.grid = board.grid.toggled(door)
    board.recount()
    table.tell(rule, "{who} opens a door." if door in board.grid.opened else "{who} shuts a door.", who=fighter)
