"""An extra Action, taken at once and with no Move (PC-23)."""

from rules.engine.steps import Table
from rules.percentile.combat.board import FighterStep, PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.turns import Turn


class ExtraAction(FighterStep, frozen=True, tag="extra_action"):
    def apply(self, board: PercentileBoard, table: Table, me: Fighter) -> None:
        if me.is_up and not (me.stunned or board.outcome):
            table.then(Turn(me.id), EndExtraAction(me.id, me.moved, me.acted, me.done, me.in_extra_action, board.turn))
            me.moved, me.acted, me.done, me.in_extra_action, board.turn = True, False, False, True, me.id


class EndExtraAction(FighterStep, frozen=True, tag="end_extra_action"):
    """Puts the round back as it was."""

    moved: bool
    acted: bool
    done: bool
    in_extra_action: bool
    turn: str

    def run(self, board: PercentileBoard, table: Table) -> None:
        board.turn = self.turn
        super().run(board, table)

    def apply(self, board: PercentileBoard, table: Table, me: Fighter) -> None:
        me.moved, me.acted, me.done, me.in_extra_action = self.moved, self.acted, self.done, self.in_extra_action
