"""Who or what stands against a check, and the contest of a system that has no rule for one."""

from typing import Any, NamedTuple

from rules.common.battlefield import Battlefield
from rules.engine.steps import Step, Table


class Rival(NamedTuple):
    id: str
    """On the board. Empty for a bare rating."""
    skill: str
    rating: int


class PassWhileRivalFails(NamedTuple):
    """Both make the check. If both pass or both fail, the rival holds."""

    ours: Step[Any]
    theirs: Step[Any]

    def run(self, board: Battlefield[Any], table: Table) -> None:
        self.ours.run(board, table)
        passed = bool(board.passed)
        self.theirs.run(board, table)
        board.passed = passed and not board.passed
        verdict = "The rival is beaten." if board.passed else "The rival holds."
        table.tell("", verdict + " (Ruling: only a pass against a failure wins.)", tone="quiet")
