"""Foes whom the party hasn't seen."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.spacing import is_within
from rules.engine.maps import Square
from rules.engine.steps import Table

INTO_VIEW = "{who} comes into view."


def reveal(table: Table, fighter: Combatant) -> None:
    if fighter.hiding:
        rule, text = (fighter.hiding_rule, "{who} comes out of hiding.") if fighter.is_lurking else ("", INTO_VIEW)
        fighter.hiding = ""
        table.tell(rule, text, tone="grave", who=fighter)


def hidden_enemies_beside(board: Battlefield[Any], mover: Combatant, square: Square) -> list[Combatant]:
    return [
        one
        for one in board.fighters.values()
        if one.hiding
        and one.side != mover.side
        and not one.has_fled
        and is_within(board.grid, square, mover.size, one.at, one.size, 1)
    ]


def reveal_adjacent(board: Battlefield[Any], table: Table) -> None:
    for fighter in board.hidden():
        if not fighter.has_fled and any(board.can_touch(fighter, enemy) for enemy in board.hostiles(fighter)):
            reveal(table, fighter)
