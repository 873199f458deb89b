"""Tactics' way toward the nearest of some goals."""

from rules.common.moving import approach as ways
from rules.engine.maps import Wall
from rules.steel_age.combat.actions import Door, Move, stuck_objection
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.movement import walkable_area


def approach(board: SteelAgeBoard, me: Fighter, goals: list[Fighter], until_seen: int = 0) -> Move | Door | None:
    if not goals or stuck_objection(me):
        return None
    way = ways.approach(walkable_area(board, me), goals, until_seen)
    if isinstance(way, Wall):
        return Door(way.id)
    return Move(way.to, way.path, way.toward) if way else None
