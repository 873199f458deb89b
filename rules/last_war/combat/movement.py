"""How far a fighter can still move, and walking a path (LW-17, LW-69)."""

from rules.common.battlefield import FEET
from rules.common.moving.halting import path_until_ambush
from rules.common.moving.moves import tell_move
from rules.common.moving.walkable import Path, WalkableArea
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import refresh_board, riders_of
from rules.last_war.combat.vehicles import drive_along, laden_movement, vehicle_movement


def mover_for(board: LastWarBoard, me: Fighter) -> Fighter:
    """The fighter whose Movement is used: a rider's mount, or else the fighter."""
    return board.fighters.get(me.riding, me) if me.riding else me


def feet_left(board: LastWarBoard, me: Fighter, dashing: bool = False) -> int:
    mover = mover_for(board, me)
    if mover.is_helpless or (mover is not me and me.has("restrained")):
        return 0
    feet = vehicle_movement(board, me) if me.aboard else mover.movement
    if mover.laden:
        feet = laden_movement(feet, mover.laden)
    return max(0, feet * (2 if dashing or me.dashed else 1) - max(me.moved, mover.moved))


def walkable_area(board: LastWarBoard, me: Fighter, dashing: bool = False) -> WalkableArea:
    """Whoever is Prone stands first. Flight and Tunneling, a boat and good handling pay no heed to the ground."""
    mover = mover_for(board, me)
    feet = feet_left(board, me, dashing)
    if mover.has("prone"):
        feet -= board.options.shift_feet
    vehicle = board.objects[me.aboard].vehicle if me.aboard else None
    flat = me.is_handled or bool(vehicle.afloat if vehicle else mover.modes)
    return WalkableArea(board, mover if mover.size > me.size else me, max(feet, 0) // FEET, flat=flat)


def spend_movement(board: LastWarBoard, me: Fighter, feet: int) -> None:
    mover = mover_for(board, me)
    me.moved = mover.moved = max(me.moved, mover.moved) + feet


def stand_up(board: LastWarBoard, table: Table, me: Fighter) -> None:
    if (mover := mover_for(board, me)).has("prone"):
        spend_movement(board, me, board.options.shift_feet)
        mover.conditions = [condition for condition in mover.conditions if condition.name != "prone"]
        table.tell("LW-17", "{who} stands up.", tone="quiet", who=mover)


def walk(board: LastWarBoard, table: Table, me: Fighter, path: Path, toward: str) -> None:
    footing, mover = walkable_area(board, me), mover_for(board, me)
    stand_up(board, table, me)
    if path := path_until_ambush(board, table, me, path):
        spend_movement(board, me, footing.cost(path) * FEET)
        for other in (mover, *riders_of(board, mover)):
            other.at = path[-1]
        if me.aboard:
            drive_along(board, me)
        tell_move(board, table, "LW-17", me, toward)
    refresh_board(board, table)
