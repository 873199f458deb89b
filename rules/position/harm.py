"""Armor, Wounds and Fatigue."""

from rules.engine.dice import Rolled
from rules.engine.steps import Table
from rules.position.board import BAGS, Armor, Duelist

_WORN: dict[Armor, Armor] = {"intact": "damaged", "damaged": "broken"}


def trigger(table: Table, drawer: Duelist, draw: Rolled, opponent: Duelist) -> None:
    """PO-7: a marked token costs the other side's armor one step, win or lose."""
    mark = "M" if drawer.side == "party" else "!"
    if opponent.sheet.armor in _WORN and any(BAGS[drawer.sheet.bag][face].mark == mark for face in draw.faces):
        opponent.sheet.armor = _WORN[opponent.sheet.armor]
        table.tell("PO-7", "{who} batters the armor of {whom}.", who=drawer, whom=opponent)


def suffer(duelist: Duelist, wounds: int, fatigue: int) -> None:
    """PO-12, PO-13: armor stops one Wound, but never Fatigue or what spills over from it."""
    sheet = duelist.sheet
    if wounds and duelist.is_trained and sheet.armor in _WORN:
        sheet.armor = _WORN[sheet.armor]
        wounds -= 1
    sheet.fatigue += fatigue
    while sheet.fatigue > sheet.fatigue_capacity:
        sheet.fatigue -= sheet.fatigue_capacity
        wounds += 1
    sheet.wounds = min(sheet.wounds + wounds, sheet.wound_capacity)
