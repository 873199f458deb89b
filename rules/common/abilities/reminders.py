"""The reminders in a fight. Only a GM can act on one, so a forecast leaves them out."""

from collections.abc import Iterable, Iterator
from typing import Any

from rules.common.abilities.model import Ability
from rules.common.battlefield import Battlefield
from rules.common.house_rules import HouseRules
from rules.common.setup import Entrant, Setup
from rules.common.system import System


def reminders_in_setup(system: System[Any, Any], setup: Setup) -> list[str]:
    """Such as "Rising water (Troll)", for everyone who is in the fight or may come into it."""
    return _reminders(_sheets(system, [*setup.entrants, *setup.creatures.values()]), setup.house_rules)


def reminders_on_board(system: System[Any, Any], board: Battlefield[Any]) -> list[str]:
    present = [(one.name, one.current_sheet()) for one in board.fighters.values() if not (one.is_dead or one.has_fled)]
    return _reminders(present + _sheets(system, [*board.reserves, *board.creatures.values()]), board.house_rules)


def _sheets(system: System[Any, Any], entrants: Iterable[Entrant]) -> list[tuple[str, Any]]:
    return [(one.kind or one.name, system.sheet(one.sheet)) for one in entrants]


def _reminders(sheets: list[tuple[str, Any]], house_rules: HouseRules) -> list[str]:
    found = (
        f"{ability.name} ({holder})" if ability.name not in ("", holder) else holder
        for holder, ability in _abilities(sheets, house_rules)
        if any(effect.does == "remind" for effect in ability.effects)
    )
    return list(dict.fromkeys(found))


def _abilities(sheets: list[tuple[str, Any]], house_rules: HouseRules) -> Iterator[tuple[str, Ability]]:
    """With those of the GM's conditions that anyone has, or can be given."""
    held = [(name, ability) for name, sheet in sheets for ability in getattr(sheet, "held_abilities", ())]
    held += [("a house rule", one.ability) for one in house_rules.standing]
    yield from held
    conditions = {one.condition: one for one in house_rules.conditions}
    waiting = [one.condition for _, sheet in sheets for one in getattr(getattr(sheet, "vitals", None), "active", ())]
    waiting += [effect.about for _, ability in held for effect in ability.effects if effect.does == "condition"]
    while waiting:
        if condition := conditions.pop(waiting.pop(), None):
            for ability in condition.abilities:
                yield condition.name, ability
                waiting += [effect.about for effect in ability.effects if effect.does == "condition"]
