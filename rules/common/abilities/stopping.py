"""Abilities that one type of damage stops for a while, as fire stops a troll's regeneration."""

from collections.abc import Collection
from typing import Any

from rules.common.abilities.system_abilities import abilities_of
from rules.common.abilities.uses import put_off
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.engine.events import SECRET
from rules.engine.steps import Table

_ROUNDS = 2
"""That must begin before it works again, so it misses the rest of this round and all of the next."""


def after_damage(board: Battlefield[Any], table: Table, fighter: Combatant, types: Collection[str]) -> None:
    """For a system with `damage_types` to call, once damage of these types has cost the fighter something."""
    rules = abilities_of(board)
    for ability in fighter.live_abilities if board.round else ():
        if ability.stopped_by and ability.stopped_by in types and put_off(board, fighter, ability, _ROUNDS):
            text, type = "{type} damage stops {who}'s {name} until the next round is over.", ability.stopped_by
            tone = "good" if fighter.is_open else SECRET
            table.tell(rules.rule, text, tone=tone, who=fighter, name=ability.name, type=type.title())
