"""Bringing an open fight up to the campaign's present house rules.

They belong to the campaign and not to a moment of the fight, so whichever revision is opened takes them on, and undo
neither loses nor restores any.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.common.abilities.calling import FindCreature, creatures_for
from rules.common.abilities.conditions import set_active
from rules.common.abilities.model import ActiveEffect
from rules.common.battlefield import Battlefield
from rules.common.house_rules import HouseRules


def as_now_written(active: ActiveEffect, conditions: tuple[ActiveEffect, ...]) -> ActiveEffect:
    """One of the GM's conditions follows its entry, and keeps what is left of its time."""
    own = next((one for one in conditions if one.condition == active.condition), None)
    return replace(active, name=own.name, icon=own.icon, abilities=own.abilities) if own else active


def adopt_rules(board: Battlefield[Any], rules: HouseRules, options: Struct) -> None:
    if type(held := getattr(board, "options", None)) is type(options) and held != options:
        setattr(board, "options", options)  # noqa: B010
    if board.house_rules != rules:
        board.house_rules = rules
        for fighter in board.fighters.values():
            set_active(board, fighter, [as_now_written(one, rules.conditions) for one in fighter.active])


def adopt_creatures(board: Battlefield[Any], find: FindCreature) -> None:
    """One that has been deleted from the catalogue stays for as long as this fight does."""
    if board.has_abilities or board.house_rules.conditions:
        holders = [(one.sheet, one.active) for one in board.fighters.values()]
        board.creatures = board.creatures | creatures_for([*holders, *board.reserves, board.house_rules], find)
