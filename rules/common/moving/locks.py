"""Picking or forcing a door in a fight. Each system says what of a turn it takes."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from rules.common.battlefield import Battlefield
from rules.common.checking.steps import Attempt
from rules.common.combat import Combatant
from rules.common.hiding import reveal
from rules.common.moving.doors import door_objection, doors_in_reach
from rules.common.obstacles import DoorSettings
from rules.common.refereeing.field_rulings import ToggleDoor
from rules.common.refereeing.referee import SharedStep
from rules.engine.errors import Illegal
from rules.engine.steps import Table

LockTask = Literal["pick", "force"]
LOCK_TASKS: tuple[LockTask, ...] = ("pick", "force")


class LockOffer(NamedTuple):
    label: str
    task: LockTask
    door: str
    odds: str


def _attempt(fighter: Combatant, task: str, settings: DoorSettings) -> Attempt:
    return (
        Attempt(fighter.id, "pick", settings.pick) if task == "pick" else Attempt(fighter.id, "force", settings.force)
    )


def lock_objection(board: Battlefield[Any], fighter: Combatant, task: str, door: str) -> str | None:
    if all(one.id != door for one in doors_in_reach(board, fighter)):
        return "That door is out of reach."
    if not (settings := board.obstacles.doors.get(door)):
        return "It isn't locked or barred."
    if task == "pick" and settings.fastening != "locked":
        return "It has no lock to pick."
    try:
        _attempt(fighter, task, settings).outlook(board)
    except Illegal as why:
        return str(why)
    return None


def lock_offers(board: Battlefield[Any], fighter: Combatant) -> Iterator[LockOffer]:
    """For each door within reach that they can't simply open. One that they can't try has no odds."""
    for door in doors_in_reach(board, fighter):
        if door_objection(board, fighter, door.id):
            settings = board.obstacles.doors[door.id]
            for task in LOCK_TASKS if settings.fastening == "locked" else LOCK_TASKS[1:]:
                can_try = not lock_objection(board, fighter, task, door.id)
                odds = _attempt(fighter, task, settings).outlook(board) if can_try else ""
                yield LockOffer("Pick the lock" if task == "pick" else "Force the door", task, door.id, odds)


def try_lock(board: Battlefield[Any], table: Table, rule: str, fighter: Combatant, task: str, door: str) -> None:
    reveal(table, fighter)
    table.tell(rule, "{who} tries to pick a lock." if task == "pick" else "{who} tries to force a door.", who=fighter)
    table.then(_attempt(fighter, task, board.obstacles.doors[door]), OpenIfPassed(door))


class OpenIfPassed(SharedStep, frozen=True, tag="open_if_passed"):
    door: str

    def run(self, board: Battlefield[Any], table: Table) -> None:
        # The GM may have opened it while the roll waited.
        if self.door not in board.obstacles.doors:
            return
        if board.passed:
            table.then(ToggleDoor(self.door))
        else:
            table.tell("", "The door holds.")
