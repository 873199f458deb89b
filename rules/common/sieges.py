"""Who batters a holding's walls and gates, and what a blow does to them (HO-24)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.common.battlefield import OTHER_SIDE, Battlefield
from rules.common.combat import Combatant
from rules.common.fortifications import Fortification
from rules.common.moving.approach import has_way
from rules.common.moving.walkable import WalkableArea
from rules.engine.rolls import Rolled, Sum
from rules.engine.steps import Table

RULE = "HO-24"
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Blow(NamedTuple):
    damage: int
    working: Sequence[Rolled | Sum] = ()


def beside(board: Battlefield[Any], fighter: Combatant) -> list[Fortification]:
    """Those that stand along the sides of a fighter's squares, gates first."""
    steps = [(at, (at[0] + x, at[1] + y)) for at in fighter.squares for x, y in _SIDES]
    walls = {wall.id for step in steps for wall in board.grid.walls_between(*step)}
    return sorted(
        (one for one in board.fortifications if walls.intersection(one.walls)), key=lambda one: not one.is_gate
    )


def battered_by(board: Battlefield[Any], foe: Combatant) -> Fortification | None:
    """What a foe who has no way to the party is standing against, if a hand weapon can harm it."""
    if not foe.is_up or foe.is_lurking:
        return None
    target = next((one for one in beside(board, foe) if not one.is_massive), None)
    enemies = board.up_on(OTHER_SIDE[foe.side])
    return target if target and enemies and not has_way(WalkableArea(board, foe, 0), enemies) else None


def land_blow(board: Battlefield[Any], table: Table, target: Fortification, blow: Blow) -> None:
    """One mark, however large the blow (HO-13)."""
    if blow.damage <= target.withstands:
        text, tone = "{name} holds against {damage} damage.", "miss"
    else:
        target = replace(target, struck=target.struck + 1)
        board.fortifications = tuple(target if one.id == target.id else one for one in board.fortifications)
        text, tone = "{name} takes {damage} damage, and a mark: {marks} of {integrity}.", "hit"
    if target.is_destroyed:
        board.clear_breaches()
        board.recount()
        text, tone = "{name} is destroyed, and the way is open.", "grave"
    # It names nobody, since everyone must learn of it even if the striker is out of sight.
    figures = {"damage": blow.damage, "marks": target.marks + target.struck, "integrity": target.integrity}
    table.tell(RULE, text, tone=tone, name=target.name, **figures)
