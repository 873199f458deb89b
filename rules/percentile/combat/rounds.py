"""The shape of a round (PC-5, PC-19)."""

from rules.common.refereeing.referee import begin_round, referee_of
from rules.engine.steps import Table
from rules.percentile.combat.board import BoardStep, PercentileBoard
from rules.percentile.combat.conditions import end_round
from rules.percentile.combat.turns import Turn

PHASES = {"turns": "Turns", "end": "Round's end"}


class Round(BoardStep, frozen=True, tag="round"):
    def run(self, board: PercentileBoard, table: Table) -> None:
        board.phase = "turns"
        begin_round(board, table, "PC-5")
        for fighter in board.fighters.values():
            fighter.moved = fighter.acted = fighter.done = False
            fighter.oops = ""
        board.after_move(table)
        table.then(NextTurn())


class NextTurn(BoardStep, frozen=True, tag="next_turn"):
    """The order is looked at afresh each time, so that whoever arrives or wakes has a place in it."""

    def run(self, board: PercentileBoard, table: Table) -> None:
        waiting = [fighter for fighter in board.fighters.values() if not fighter.done and fighter.is_up]
        if board.outcome or not waiting:
            board.turn, board.phase = "", "end"
            table.then(EndRound())
            return
        me = min(waiting, key=lambda fighter: fighter.place_in_order)
        board.turn, me.prepared = me.id, ""
        me.done, me.skips_turn = me.skips_turn, False
        table.then(Turn(me.id), self)


class EndRound(BoardStep, frozen=True, tag="end_round"):
    def run(self, board: PercentileBoard, table: Table) -> None:
        for fighter in board.fighters.values():
            if fighter.life != "dead" and not fighter.out:
                end_round(board, table, fighter)
        table.then(CheckOutcome())


class CheckOutcome(BoardStep, frozen=True, tag="verdict"):
    def run(self, board: PercentileBoard, table: Table) -> None:
        if outcome := board.outcome:
            referee_of(board).close(board, table, outcome)
        else:
            table.then(Round())
