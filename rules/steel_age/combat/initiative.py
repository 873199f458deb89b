"""The Opening Order."""

from rules.engine.rolls import Roll
from rules.engine.steps import Table
from rules.steel_age.combat.board import BoardStep, SteelAgeBoard
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import settled
from rules.steel_age.combat.rolls import roll_for


def order_roll(fighter: Fighter) -> Roll:
    """The roll for the Opening Order (SA-21)."""
    return roll_for(fighter, "order", "Opening Order", fighter.sheet.opening_order)


def order_of(board: SteelAgeBoard, fighter: Fighter) -> int | None:
    """The fighter's Opening Order, which is lower while Slowed (SA-59)."""
    if fighter.order is not None and "slowed" in fighter.conditions:
        return fighter.order - board.options.slowed_order
    return fighter.order


def fix_order(board: SteelAgeBoard, table: Table) -> None:
    """SA-21: newcomers roll, and the order is set for the phase."""
    if board.is_order_current():
        return
    if newcomers := [fighter for fighter in board.fighters.values() if fighter.order is None and fighter.is_up]:
        _roll_newcomers(table, newcomers)
    places = {
        id: (order_of(board, fighter), fighter.sheet.attributes.mind, fighter.side == "foes")
        for id, fighter in board.fighters.items()
        if fighter.order is not None
    }
    # The sort is stable, so the last tie goes to whoever entered first.
    board.set_order(sorted(places, key=places.__getitem__, reverse=True))


def _roll_newcomers(table: Table, newcomers: list[Fighter]) -> None:
    rolls = [*map(settled, newcomers, table.roll(*[order_roll(fighter) for fighter in newcomers]))]
    for fighter, rolled in zip(newcomers, rolls, strict=True):
        fighter.order = rolled.total
    table.tell("SA-21", "The Opening Order is rolled.", *sorted(rolls, key=lambda rolled: -rolled.total))


class Reorder(BoardStep, frozen=True, tag="reorder"):
    def run(self, board: SteelAgeBoard, table: Table) -> None:
        # While the first order is being rolled, that step takes newcomers in, and keeps the dice that it has.
        if board.phase != "order":
            fix_order(board, table)
