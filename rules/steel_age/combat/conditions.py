"""Gaining and losing conditions, and what they interrupt."""

from collections.abc import Callable

from rules.common.abilities.conditions import set_active
from rules.common.abilities.durations import end_where
from rules.common.abilities.model import ActiveEffect, Duration
from rules.engine.steps import Table
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.fighter import OBLIVIOUS, Cause, Fighter, natural_end
from rules.steel_age.sheet.entries import CONDITIONS, Condition, Working

_LAST_ROUND = Duration("rounds", 1)
_TASKS = {"aim": "the Aim", "stabilize": "tending the wound"}


def interrupt_task(table: Table, fighter: Fighter, why: str) -> None:
    """SA-32. A Working costs its Strain all the same (SA-72)."""
    task, fighter.task = fighter.task, None
    if task:
        fighter.strain += task.working.tier if task.working else 0
        what = task.working.name if task.working else _TASKS[task.kind]
        table.tell("SA-32", "{who} breaks off {what}: {why}.", tone="miss", who=fighter, what=what, why=why)


def add_condition(
    board: SteelAgeBoard,
    table: Table,
    fighter: Fighter,
    condition: Condition,
    cause: Cause | None = None,
    is_timed: bool = False,
) -> None:
    """One that `is_timed` has been given a duration, which takes the place of its natural end."""
    cause = cause or Cause()
    if not is_timed and (end := natural_end(condition, board.round)) is not None:
        cause = Cause(cause.by, cause.working, end)
    if cause not in (causes := fighter.conditions.setdefault(condition, [])):
        causes.append(cause)
    if condition == "slowed":
        board.recount()
    if not fighter.can_hold_momentum:
        fighter.momentum = None
    table.tell("SA-59", "{who} is {condition}.", who=fighter, condition=condition.title())
    if fighter.holding and not fighter.can_hold_momentum:
        release_hold(board, table, fighter)
    spoils_aim = condition == "blind" and fighter.task is not None and fighter.task.kind == "aim"
    if spoils_aim or condition in ("restrained", "dazed", "panicked") or condition in OBLIVIOUS:
        interrupt_task(table, fighter, condition.title())


def remove_condition(table: Table, fighter: Fighter, condition: Condition) -> None:
    if fighter.conditions.pop(condition, None) is not None and fighter.is_up:
        table.tell("SA-59", "{who} is no longer {condition}.", who=fighter, condition=condition.title())


def release_hold(board: SteelAgeBoard, table: Table, holder: Fighter) -> None:
    """SA-66: whoever they held stays Restrained only if something else holds them."""
    held, holder.holding = board.fighters.get(holder.holding), ""
    if held and Cause(holder.id) in (causes := held.conditions.get("restrained", [])):
        causes.remove(Cause(holder.id))
        table.tell("SA-66", "{who} lets go of {whom}.", tone="quiet", who=holder, whom=held)
        if not causes:
            remove_condition(table, held, "restrained")


def end_effects(board: SteelAgeBoard, table: Table, has_ended: Callable[[Cause], bool]) -> None:
    """A condition goes with the last of its causes."""
    for fighter in [fighter for fighter in board.fighters.values() if fighter.conditions]:
        for condition, causes in list(fighter.conditions.items()):
            left = [cause for cause in causes if not has_ended(cause)]
            fighter.conditions[condition] = left
            if causes and not left:
                remove_condition(table, fighter, condition)


def end_with_the_round(board: SteelAgeBoard, table: Table) -> None:
    """SA-63. The shared count of a condition's rounds would end it later, and whatever else causes it too."""
    for fighter in board.fighters.values() if board.has_abilities else ():
        counted = [name for name, causes in fighter.conditions.items() if any(one.until for one in causes)]
        if due := [one for one in fighter.active if one.condition in counted and one.lasts == _LAST_ROUND]:
            set_active(board, fighter, [one for one in fighter.active if one not in due])
    end_effects(board, table, lambda cause: cause.until is not None and cause.until <= board.round)


def end_temporary_conditions(fighter: Fighter) -> None:
    """SA-59, SA-83, SA-96: what outlasts a fight or a rest is a long duration, or sleep and bonds but a Working's."""
    fighter.conditions = {
        name: causes
        for name, causes in fighter.conditions.items()
        if fighter.timer_of(name) in ("minutes", "rest", "roll", "never")
        or (name in ("asleep", "bound") and not all(cause.working for cause in causes))
    }


def stop_sustaining(board: SteelAgeBoard, table: Table, caster: Fighter, working: Working) -> None:
    """Ends all that the caster's Working has left on anyone (SA-76)."""
    caster.sustaining = [held for held in caster.sustaining if held.working.id != working.id]
    end_effects(board, table, lambda cause: (cause.by, cause.working) == (caster.id, working.id))
    given = {one.about for ability in working.abilities for one in ability.effects if one.does == "condition"}
    own_conditions = given.difference(CONDITIONS)

    is_on_the_clock = any(one.lasts.ends == "minutes" for one in working.used_effects)

    def is_its_doing(one: ActiveEffect) -> bool:
        if one.lasts.ends == "minutes" and not is_on_the_clock:
            # It was Set, and needs no sustaining (SA-78).
            return False
        return one.by == caster.id and (
            one.condition in own_conditions if one.condition else one.name in working.effect_names
        )

    for fighter in [fighter for fighter in board.fighters.values() if fighter.active]:
        end_where(board, table, fighter, is_its_doing)


def let_go(board: SteelAgeBoard, table: Table, caster: Fighter) -> None:
    for held in caster.sustaining:
        stop_sustaining(board, table, caster, held.working)


def drop_out(board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
    """What ends when someone is no longer up (SA-32, SA-47, SA-76)."""
    fighter.momentum = None
    for other in board.fighters.values():
        if other.momentum == fighter.id:
            other.momentum = None
        if other.holding and fighter.id in (other.id, other.holding):
            release_hold(board, table, other)
    interrupt_task(table, fighter, "out of the fight")
    let_go(board, table, fighter)
