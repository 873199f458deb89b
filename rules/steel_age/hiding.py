"""Foes whom the party hasn't seen (SA-25)."""

from rules.engine.maps import Square
from rules.engine.steps import Table
from rules.steel_age.board import Battle
from rules.steel_age.fighter import Fighter


def reveal(table: Table, fighter: Fighter) -> None:
    if fighter.hiding:
        fighter.hiding = ""
        table.tell("SA-25", "{who} comes out of hiding.", tone="grave", who=fighter)


def lurkers_beside(board: Battle, mover: Fighter, square: Square) -> list[Fighter]:
    near = board.grid.steps[square]
    return [
        one
        for one in board.fighters.values()
        if one.hiding and one.side != mover.side and (one.at in near or one.at == square)
    ]


def reveal_the_found(board: Battle, table: Table) -> None:
    for fighter in board.fighters.values():
        if fighter.hiding and any(board.can_touch(fighter, enemy) for enemy in board.hostiles(fighter)):
            reveal(table, fighter)
