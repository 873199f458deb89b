"""The base of every step that is about one fighter."""

from typing import Generic

from rules.common.battlefield import C, F
from rules.engine.steps import Step, Table


class AboutOne(Step[F], Generic[F, C], frozen=True):
    """A step about one fighter, skipped if they have left the board since it was planned."""

    who: str

    def run(self, board: F, table: Table) -> None:
        if fighter := board.fighters.get(self.who):
            self.apply(board, table, fighter)

    def apply(self, board: F, table: Table, fighter: C, /) -> None:
        raise NotImplementedError
