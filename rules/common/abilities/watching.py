"""What is looked for after every step: wounds and falls that set abilities off, and auras that come and go.

A system harms, fells and moves people in many places, and none of them has to know of abilities.
"""

from collections import defaultdict
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.calling import return_to_own_form
from rules.common.abilities.conditions import set_active
from rules.common.abilities.holding import abilities_for, why_idle
from rules.common.abilities.model import ActiveEffect
from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.targets import targets_of
from rules.common.abilities.triggers import triggered
from rules.common.battlefield import WATCHERS, Battlefield
from rules.common.combat import Combatant
from rules.engine.steps import Step, Table

_FALLEN = -1


def _watch(board: Battlefield[Any], table: Table) -> list[Step[Any]]:
    steps: list[Step[Any]] = []
    rules = abilities_of(board)
    for fighter in list(board.fighters.values()):
        now = _FALLEN if fighter.has_fallen else rules.health(fighter)[0]
        if now != (before := fighter.last_health):
            fighter.last_health = now
            if before is not None and now < before:
                steps += _after_losing_health(board, table, fighter, before, now)
        if fighter.active:
            _drop_ended_timers(board, fighter)
    _spread_auras(board)
    return steps


def _after_losing_health(
    board: Battlefield[Any], table: Table, fighter: Combatant, before: int, now: int
) -> list[Step[Any]]:
    most = abilities_of(board).health(fighter)[1]
    crossed = [one for one in abilities_for(fighter, "below") if now * 100 <= one.share * most < before * 100]
    steps = triggered(board, fighter, crossed)
    if now == _FALLEN and fighter.own_form and fighter.side == "party":
        return_to_own_form(board, table, fighter)
    elif now == _FALLEN:
        steps += triggered(board, fighter, abilities_for(fighter, "falling"))
        for ally in board.allies(fighter):
            steps += triggered(board, ally, abilities_for(ally, "ally_falling"), fighter)
    return steps


def _drop_ended_timers(board: Battlefield[Any], fighter: Combatant) -> None:
    """The system's own rules can end one of its conditions early."""
    rules = abilities_of(board)
    kept = [
        one
        for one in fighter.active
        if one.condition not in rules.conditions or rules.has_condition(fighter, one.condition)
    ]
    if len(kept) < len(fighter.active):
        set_active(board, fighter, kept)


def _spread_auras(board: Battlefield[Any]) -> None:
    """Grants what is "always" but depends on the board. Two auras of one name count once."""
    granted: dict[str, dict[str, ActiveEffect]] = defaultdict(dict)
    reached: dict[str, set[str]] = defaultdict(set)
    for user in board.fighters.values():
        for ability in abilities_for(user, "always"):
            if (ability.on == "self" or (user.is_up and not user.is_lurking)) and not why_idle(board, user, ability):
                held = replace(ability, on="self", only_while="", unless="")
                for target in targets_of(board, user, ability, None, besides=reached[ability.name]):
                    reached[ability.name].add(target.id)
                    granted[target.id][ability.name] = ActiveEffect(
                        ability.name, abilities=(held,), by=user.id, granted=True
                    )
    for fighter in board.fighters.values():
        due = list(granted[fighter.id].values()) if fighter.id in granted else []
        if (due or fighter.active) and due != [one for one in fighter.active if one.is_aura]:
            set_active(board, fighter, [*[one for one in fighter.active if not one.is_aura], *due])


WATCHERS.append(_watch)
