"""Armor, Wounds and Fatigue (PO-7, PO-12, PO-13)."""

from rules.engine.events import SECRET
from rules.engine.rolls import Rolled
from rules.engine.steps import Table
from rules.position.combat.fighter import Fighter
from rules.position.combat.rolls import has_trigger
from rules.position.sheet.entries import Condition

_WORN: dict[str, Condition] = {"intact": "damaged", "damaged": "broken"}
_TRIGGERED = {"party": "Momentum: {who} batters {whom}'s armor.", "foes": "{who} tears at {whom}'s armor."}


def apply_armor_trigger(table: Table, drawer: Fighter, draw: Rolled, opponent: Fighter) -> None:
    """Wear the enemy's armor down if the draw has a trigger. Any number of marks cost one step, win or lose."""
    if opponent.armor in _WORN and has_trigger(drawer, draw):
        opponent.armor = _WORN[opponent.armor]
        table.tell("PO-7", _TRIGGERED[drawer.side], tone="hit", who=drawer, whom=opponent)


def take_harm(table: Table, fighter: Fighter, wounds: int, fatigue: int, rule: str, text: str, **words: object) -> None:
    """Take Wounds and Fatigue, for the reason in `text`. Armor stops one Wound, but never Fatigue or its overflow."""
    was_overcome, is_blocked = fighter.is_overcome, wounds > 0 and fighter.is_protected
    _wound(fighter, wounds - is_blocked)
    fighter.fatigue += fatigue
    table.tell(rule, text, tone="hit" if wounds else "", who=fighter, **words)
    if is_blocked:
        fighter.armor = _WORN[fighter.armor]
        table.tell("PO-12", "{who}'s armor stops a Wound.", tone="good", who=fighter)
    _spill(table, fighter)
    if fighter.is_overcome and not was_overcome:
        table.tell("PO-13", "{who} is overcome.", tone="grave", who=fighter)


def _wound(fighter: Fighter, wounds: int) -> None:
    fighter.wounds = min(fighter.wounds + wounds, fighter.sheet.nature.wound_capacity)


def _spill(table: Table, fighter: Fighter) -> None:
    capacity = fighter.sheet.nature.fatigue_capacity
    while fighter.fatigue > capacity:
        fighter.fatigue -= capacity
        _wound(fighter, 1)
        tone = "hit" if fighter.is_open else SECRET
        table.tell("PO-13", "{who}'s Fatigue spills over into a Wound.", tone=tone, who=fighter)
