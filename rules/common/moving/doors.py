"""Doors within a fighter's reach."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.hiding import reveal
from rules.common.obstacles import DoorSettings
from rules.common.spacing import Someone, lies_across
from rules.engine.maps import Square, Wall, fogged, square_name
from rules.engine.steps import Table


def doors_beside(board: Battlefield[Any], square: Square) -> tuple[Wall, ...]:
    """The doors that lie across a straight step from here. A secret one is a wall until it is found."""
    doors = board.grid.doors_beside[square]
    if doors and board.obstacles.doors:
        return tuple(door for door in doors if door.id not in board.obstacles.secret_doors)
    return doors


def doors_in_reach(board: Battlefield[Any], fighter: Combatant) -> tuple[Wall, ...]:
    """Those beside any of the fighter's squares."""
    if fighter.size == 1:
        return doors_beside(board, fighter.at)
    return tuple({door.id: door for square in fighter.squares for door in doors_beside(board, square)}.values())


def in_doorway(board: Battlefield[Any], door: str) -> Someone | None:
    return lies_across(board.grid, door, [*board.up_on("party"), *board.up_on("foes")]) if board.has_large else None


def knows_of_a_door(board: Battlefield[Any], fighter: Combatant) -> bool:
    """In a place, the party knows only of those on ground that it has seen."""
    ground = board.ground_known_to(fighter)
    if ground is None:
        return len(board.grid.doors) > len(board.obstacles.secret_doors)
    return any(doors_beside(board, square) for square in fogged(ground))


def has_key(settings: DoorSettings, sheet: Any) -> bool:
    return any(settings.is_key(thing.name) for thing in getattr(sheet, "things", {}).values())


def door_label(board: Battlefield[Any], door: Wall) -> str:
    return "Shut the door" if door.id in board.grid.opened else "Open the door"


def door_name(board: Battlefield[Any], door: Wall) -> str:
    """For the GM."""
    place, settings = f"At {square_name((int(door.start[0]), int(door.start[1])))}", board.obstacles.doors.get(door.id)
    return f"{place} ({settings.in_words})" if settings else place


def door_objection(board: Battlefield[Any], fighter: Combatant, id: str) -> str | None:
    if not (door := next((door for door in doors_in_reach(board, fighter) if door.id == id), None)):
        return "That door is out of reach."
    if in_doorway(board, id):
        return "Someone is in the doorway."
    settings = board.obstacles.doors.get(id)
    if settings and not (
        has_key(settings, fighter.sheet) or any(settings.can_lift_bar(door, at) for at in fighter.squares)
    ):
        return "It is locked." if settings.fastening == "locked" else "It is barred from the other side."
    return None


def toggle_door(board: Battlefield[Any], table: Table, rule: str, fighter: Combatant, door: str) -> None:
    reveal(table, fighter)
    if settings := board.obstacles.doors.get(door):
        board.obstacles = board.obstacles.without_door(door)
        table.tell(
            rule, "{who} turns the key." if settings.fastening == "locked" else "{who} lifts the bar.", who=fighter
        )
    board.grid = board.grid.toggled(door)
    board.recount()
    table.tell(rule, "{who} opens a door." if door in board.grid.opened else "{who} shuts a door.", who=fighter)
