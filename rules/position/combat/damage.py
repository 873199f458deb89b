"""Armor, Wounds and Fatigue (PO-7, PO-12, PO-13)."""

from rules.engine.events import SECRET
from rules.engine.rolls import Rolled
from rules.engine.steps import Table
from rules.position.combat.fighter import Duelist
from rules.position.combat.rolls import has_trigger
from rules.position.sheet.entries import Condition

_WORN: dict[str, Condition] = {"intact": "damaged", "damaged": "broken"}
_TRIGGERED = {"party": "Momentum: {who} batters the armor of {whom}.", "foes": "{who} tears at the armor of {whom}."}


def trigger(table: Table, drawer: Duelist, draw: Rolled, opponent: Duelist) -> None:
    """Any number of marks cost one step, win or lose."""
    if opponent.armor in _WORN and has_trigger(drawer, draw):
        opponent.armor = _WORN[opponent.armor]
        table.tell("PO-7", _TRIGGERED[drawer.side], tone="hit", who=drawer, whom=opponent)


def suffer(table: Table, duelist: Duelist, wounds: int, fatigue: int, rule: str, text: str, **words: object) -> None:
    """`text` says why, of `who`. Armor stops one Wound, but never Fatigue or what spills over from it."""
    was_overcome, is_blocked = duelist.is_overcome, wounds > 0 and duelist.is_protected
    _wound(duelist, wounds - is_blocked)
    duelist.fatigue += fatigue
    table.tell(rule, text, tone="hit" if wounds else "", who=duelist, **words)
    if is_blocked:
        duelist.armor = _WORN[duelist.armor]
        table.tell("PO-12", "The armor of {who} stops a Wound.", tone="good", who=duelist)
    _spill(table, duelist)
    if duelist.is_overcome and not was_overcome:
        table.tell("PO-13", "{who} is overcome.", tone="grave", who=duelist)


def _wound(duelist: Duelist, wounds: int) -> None:
    duelist.wounds = min(duelist.wounds + wounds, duelist.sheet.nature.wound_capacity)


def _spill(table: Table, duelist: Duelist) -> None:
    capacity = duelist.sheet.nature.fatigue_capacity
    while duelist.fatigue > capacity:
        duelist.fatigue -= capacity
        _wound(duelist, 1)
        tone = "hit" if duelist.is_open else SECRET
        table.tell("PO-13", "The Fatigue of {who} spills over into a Wound.", tone=tone, who=duelist)
