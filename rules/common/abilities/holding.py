"""Which abilities and conditions a fighter has now."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.common.abilities.model import Ability, When
from rules.common.abilities.system_abilities import abilities_of
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant


def has_condition(board: Battlefield[Any], fighter: Combatant, condition: str) -> bool:
    """One of the system's, or of the GM's own."""
    rules = abilities_of(board)
    if condition in rules.conditions:
        return rules.has_condition(fighter, condition)
    return any(one.condition == condition for one in fighter.active)


def condition_name(board: Battlefield[Any], condition: str) -> str:
    own = (one.name for one in board.house_rules.conditions if one.condition == condition)
    return abilities_of(board).conditions.get(condition) or next(own, condition.replace("-", " "))


def why_idle(board: Battlefield[Any], fighter: Combatant, ability: Ability) -> str | None:
    """Why a condition keeps an ability from working, if one does."""
    if ability.only_while and not has_condition(board, fighter, ability.only_while):
        return f"{ability.name} works only while {condition_name(board, ability.only_while)}."
    if ability.unless and has_condition(board, fighter, ability.unless):
        return f"{ability.name} doesn't work while {condition_name(board, ability.unless)}."
    return None


def abilities_for(fighter: Combatant, when: When) -> Iterator[Ability]:
    for ability in fighter.live_abilities:
        if ability.when == when:
            yield ability


def actions_of(fighter: Combatant) -> list[Ability]:
    """An action is picked and counted by name, so a different one of the same name is numbered."""
    found: dict[str, Ability] = {}
    for ability in dict.fromkeys(abilities_for(fighter, "action")):
        name, number = ability.name, 1
        while name in found:
            number += 1
            name = f"{ability.name[:54]} ({number})"
        found[name] = ability if number == 1 else replace(ability, name=name)
    return list(found.values())
