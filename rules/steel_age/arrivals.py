"""Joining a fight that has begun (SA-21)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.setup import Entrant
from rules.engine.steps import Table
from rules.steel_age.board import Battle, BattleStep
from rules.steel_age.movement import make_room, settle
from rules.steel_age.order import fix_order


def arrive(board: Battle, table: Table, entrants: list[Entrant]) -> None:
    board.reserves = [entrant for entrant in board.reserves if entrant not in entrants]
    for entrant in entrants:
        if entrant.id not in board.fighters:
            fighter = board.enter(entrant)
            make_room(board, fighter)
            table.tell("SA-21", "{who} joins the fight.", who=fighter)
    settle(board, table)


class Reorder(BattleStep, frozen=True, tag="reorder"):
    def run(self, board: Battle, table: Table) -> None:
        # While the first order is being rolled, that step takes newcomers in, and keeps the dice that it has.
        if board.phase != "order":
            fix_order(board, table)


class Arrive(BattleStep, frozen=True, tag="arrive"):
    entrant: Entrant

    def run(self, board: Battle, table: Table) -> None:
        side = [
            one for one in board.fighters.values() if one.side == self.entrant.side and not (one.hiding or one.routed)
        ]
        # They turn up beside whoever of their side is furthest from the fighting.
        friend = min(side, key=board.is_engaged, default=None)
        arrive(board, table, [replace(self.entrant, at=friend.at, facing=friend.facing) if friend else self.entrant])
        table.then(Reorder())


class CallWave(BattleStep, frozen=True, tag="wave"):
    called: Annotated[tuple[str, ...], Meta(title="Who arrives now", min_length=1, extra={"source": "reserve"})]

    def run(self, board: Battle, table: Table) -> None:
        arrive(board, table, [entrant for entrant in board.reserves if entrant.id in self.called])
        table.then(Reorder())
