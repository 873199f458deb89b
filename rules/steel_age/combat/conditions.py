"""Gaining and losing conditions, and what they interrupt."""

from collections.abc import Callable

from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import OBLIVIOUS, Cause, Fighter, natural_end
from rules.steel_age.sheet.entries import Condition

_TASKS = {"aim": "the Aim", "stabilize": "tending the wound"}


def interrupt_task(table: Table, fighter: Fighter, why: str) -> None:
    """SA-32. A Working costs its Strain all the same (SA-72)."""
    task, fighter.task = fighter.task, None
    if task:
        fighter.strain += task.working.tier if task.working else 0
        what = task.working.name if task.working else _TASKS[task.kind]
        table.tell("SA-32", "{who} breaks off {what}: {why}.", tone="miss", who=fighter, what=what, why=why)


def add_condition(
    board: SteelAgeBoard, table: Table, fighter: Fighter, condition: Condition, cause: Cause | None = None
) -> None:
    cause = cause or Cause()
    if (end := natural_end(condition, board.round)) is not None:
        cause = Cause(cause.by, cause.working, end)
    fighter.conditions.setdefault(condition, []).append(cause)
    if condition == "slowed":
        board.recount()
    if not fighter.can_hold_momentum:
        fighter.momentum = None
    table.tell("SA-59", "{who} is {condition}.", who=fighter, condition=condition.title())
    spoils_aim = condition == "blind" and fighter.task is not None and fighter.task.kind == "aim"
    if spoils_aim or condition in ("restrained", "dazed") or condition in OBLIVIOUS:
        interrupt_task(table, fighter, condition.title())


def remove_condition(table: Table, fighter: Fighter, condition: Condition) -> None:
    if fighter.conditions.pop(condition, None) is not None and fighter.is_up:
        table.tell("SA-59", "{who} is no longer {condition}.", who=fighter, condition=condition.title())


def end_effects(board: SteelAgeBoard, table: Table, has_ended: Callable[[Cause], bool]) -> None:
    """A condition goes with the last of its causes."""
    for fighter in [fighter for fighter in board.fighters.values() if fighter.conditions or fighter.boons]:
        for condition, causes in list(fighter.conditions.items()):
            left = [cause for cause in causes if not has_ended(cause)]
            fighter.conditions[condition] = left
            if causes and not left:
                remove_condition(table, fighter, condition)
        for boon in [boon for boon in fighter.boons if has_ended(boon.cause)]:
            fighter.boons.remove(boon)
            table.tell("SA-71", "{boon} fades from {who}.", boon=boon.name, who=fighter)


def end_temporary_conditions(fighter: Fighter) -> None:
    """SA-59, SA-83: only sleep and bonds outlast a fight or a rest, and not those of a Working."""
    fighter.conditions = {
        name: causes
        for name, causes in fighter.conditions.items()
        if name in ("asleep", "bound") and not all(cause.working for cause in causes)
    }


def stop_sustaining(board: SteelAgeBoard, table: Table, caster: Fighter, working_id: str) -> None:
    caster.sustaining = [held for held in caster.sustaining if held.working.id != working_id]
    end_effects(board, table, lambda cause: (cause.by, cause.working) == (caster.id, working_id))


def drop_out(board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
    """What ends when someone is no longer up (SA-32, SA-47, SA-76)."""
    fighter.momentum = None
    for other in board.fighters.values():
        if other.momentum == fighter.id:
            other.momentum = None
    interrupt_task(table, fighter, "out of the fight")
    for held in fighter.sustaining:
        stop_sustaining(board, table, fighter, held.working.id)
