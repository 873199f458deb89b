from rules.engine.steps import Step, Table
from rules.last_war.board import War, WarStep

PHASES = {"party": "The party", "foes": "The foes"}
TRAITS = {"unaware": "Unaware"}


class Round(WarStep, frozen=True, tag="round"):
    def run(self, board: War, table: Table) -> None:
        raise NotImplementedError


def opening(board: War) -> list[Step[War]]:
    return [Round()]
