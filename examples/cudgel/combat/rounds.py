"""A round: everyone has a turn, until one side is down (CU-3)."""

from examples.cudgel.combat.board import CudgelBoard
from examples.cudgel.combat.turns import Turn
from rules.common.refereeing.referee import begin_round, referee_of
from rules.engine.steps import Step, Table


class Round(Step[CudgelBoard], frozen=True, tag="round"):
    def run(self, board: CudgelBoard, table: Table) -> None:
        if board.outcome:
            referee_of(board).close(board, table, board.outcome)
            return
        begin_round(board, table, "CU-3")
        table.then(*[Turn(id) for id in board.fighters], EndRound())


class EndRound(Step[CudgelBoard], frozen=True, tag="end_round"):
    def run(self, board: CudgelBoard, table: Table) -> None:
        for fighter in board.fighters.values():
            fighter.has_acted = False
        table.then(Round())
