"""Reach and areas: whom a feat can affect, and the walk that brings them in reach (LW-18, LW-31)."""

from rules.common.battlefield import FEET, feet_between
from rules.common.moving.paths import path_toward
from rules.common.moving.walkable import Path
from rules.common.spacing import is_within
from rules.engine.geometry import squares_apart
from rules.engine.maps import Square
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.feats import Feat
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.movement import feet_left, mover_for, walkable_area


def _reaches(board: LastWarBoard, me: Fighter, start: Square, target: Fighter, reach: int) -> bool:
    """Whether the fighter would, standing at `start`."""
    goal = target.at
    if board.has_large:
        # A rider reaches, and is reached, from any square of the mount.
        return is_within(
            board.grid, start, mover_for(board, me).size, goal, mover_for(board, target).size, reach // FEET
        )
    if reach <= FEET:
        return start == goal or goal in board.grid.steps[start]
    return squares_apart(start, goal) * FEET <= reach and board.grid.sight[start, goal]


def _effective_reach(board: LastWarBoard, me: Fighter, target: Fighter, reach: int) -> int:
    """The reach that the fighter really has, since aiming at a distance needs sight (LW-40)."""
    if board.lighting.is_dark and reach > FEET:
        reach = board.range_in_dark(me, target, reach // FEET) * FEET
    return min(reach, FEET) if me.conditions and me.has("blinded") else reach


def in_reach(board: LastWarBoard, me: Fighter, target: Fighter, reach: int) -> bool:
    return _reaches(board, me, me.at, target, _effective_reach(board, me, target, reach))


def path_into_reach(board: LastWarBoard, me: Fighter, target: Fighter, reach: int) -> Path | None:
    """The walk that brings someone within reach. It is empty if none is needed, and None if there is none."""
    reach = _effective_reach(board, me, target, reach)
    if _reaches(board, me, me.at, target, reach):
        return ()
    if feet_between(me, target) > feet_left(board, me) + max(reach, FEET):
        return None
    footing = walkable_area(board, me)
    # Otherwise each of a crowd would search the whole field for a place beside someone who is surrounded.
    if (
        reach <= FEET
        and target.at in footing.taken
        and footing.taken >= board.grid.for_size[footing.mover.size].spots_beside[target.at, target.size]
    ):
        return None
    path = path_toward(footing, target, until_seen=reach // FEET if reach > FEET else 0)
    if path and _reaches(board, me, path[-1], target, reach):
        return path
    return next((path for path in footing.walks() if _reaches(board, me, path[-1], target, reach)), None)


def eligible_targets(board: LastWarBoard, me: Fighter, feat: Feat) -> list[Fighter]:
    """The living fighters of the side that the feat is meant for."""
    is_friendly = feat.targets != "enemy"
    return [other for other in board.seen_by(me) if not other.dead and (other.side == me.side) == is_friendly]


def fighters_in_area(board: LastWarBoard, me: Fighter, feat: Feat, centre: Fighter) -> list[Fighter]:
    """The fighters whom a feat affects. An area takes in only the side that it is meant for (LW-31)."""
    if not feat.area:
        return [centre]
    return [
        target
        for target in eligible_targets(board, me, feat)
        if not board.round or _reaches(board, centre, centre.at, target, feat.area)
    ]
