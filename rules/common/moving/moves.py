"""A move as an answer, as a choice and as a line of the log."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from rules.common.battlefield import FEET, Battlefield, feet_between
from rules.common.combat import Combatant
from rules.common.hiding import reveal
from rules.common.moving.paths import BOWSHOT, Away, path_away, path_toward
from rules.common.moving.walkable import Path, WalkableArea
from rules.common.spacing import is_adjacent_from
from rules.engine.geometry import direction, squares_apart
from rules.engine.maps import Square, square_name
from rules.engine.menu import Choice, Option
from rules.engine.steps import Table


class Movement(Struct, frozen=True, forbid_unknown_fields=True):
    """A move, given as a path, a square or an intent. The most exact of them counts. A system's move inherits it."""

    to: Square | None = None
    path: Path = ()
    toward: str = ""
    away: Away = ""

    def route(self, area: WalkableArea) -> Path:
        if self.path or self.to:
            return area.route(self.to, self.path)
        if self.away:
            return path_away(area, self.away)
        goal = next((other for other in area.board.seen_by(area.mover) if other.id == self.toward), None)
        return path_toward(area, goal) if goal else ()

    def obstacle(self, area: WalkableArea) -> str | None:
        return area.route_objection(self.to, self.route(area))


def move_choice(area: WalkableArea, friends: Iterable[Combatant] = ()) -> Choice:
    """Where a fighter may go: lit squares on a map, and without one each enemy, each of `friends`, or away."""
    return _intents(area, friends) if area.board.mapless else square_choice(area)


def square_choice(area: WalkableArea) -> Choice:
    board, start, options, ways = area.board, area.start, [], area.ways()
    enemies = board.hostiles(area.mover)
    room = board.grid.for_size[area.mover.size]
    beside: dict[Square, list[str]] = {}
    for enemy in enemies:
        for square in room.spots_beside[enemy.at, enemy.size]:
            beside.setdefault(square, []).append(enemy.name)
    for apart, square in sorted((squares_apart(start, square), square) for square in ways):
        label = f"{square_name(square)}: {apart * FEET} ft {direction(start, square)}"
        if square in beside:
            label += f", next to {' and '.join(beside[square])}"
        if square in area.traps:
            label += ", on a trap"
        options.append(Option(label, {"to": square}, path=ways[square]))
    return Choice("Where to", options)


def _intents(area: WalkableArea, friends: Iterable[Combatant]) -> Choice:
    board, me, options = area.board, area.mover, []
    for goal in [*sorted(board.hostiles(me), key=lambda enemy: feet_between(me, enemy)), *friends]:
        route = Movement(toward=goal.id).route(area)
        arrives = bool(route) and is_adjacent_from(board.grid, me, route[-1], goal)
        label = f"Engage {goal.name}" if goal.side != me.side else f"Go to {goal.name}"
        hint = f"{feet_between(me, goal)} ft, {'gets there' if arrives else 'part of the way'}"
        options.append(
            Option(label, {"toward": goal.id}, hint, None if route else "There is no way to get closer.", goal.id)
        )
    for label, hint, course in (
        ("Keep away", f"Back off to {BOWSHOT * FEET} ft", Movement(away="keep")),
        ("Withdraw", "As far as possible", Movement(away="withdraw")),
    ):
        objection = None if course.route(area) else "Already far enough away."
        options.append(Option(label, {"away": course.away}, hint, objection))
    return Choice("Intent", options)


def tell_move(board: Battlefield[Any], table: Table, rule: str, mover: Combatant, toward: str = "") -> None:
    """Log a move, once the mover has arrived."""
    if met := [enemy for enemy in board.adjacent_hostiles(mover) if not enemy.hiding]:
        reveal(table, mover)
        table.tell(rule, "{who} closes with {whom}.", who=mover, whom=met[0])
    elif not board.mapless:
        table.tell(rule, "{who} moves to {square}.", tone="quiet", who=mover, square=square_name(mover.at))
    elif goal := board.fighters.get(toward):
        table.tell(rule, "{who} moves toward {whom}.", tone="quiet", who=mover, whom=goal)
    else:
        table.tell(rule, "{who} draws back.", tone="quiet", who=mover)
