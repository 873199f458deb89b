"""Running a check's step on a copy of the board, so that nobody is asked and nothing changes."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from rules.common.battlefield import Battlefield
from rules.common.copying import copied
from rules.engine.events import Event, Line, Narrator
from rules.engine.pool import Faces
from rules.engine.rolls import Roll, Rolled, Sum
from rules.engine.steps import A, Question, Step


class TrialResult(NamedTuple):
    passed: bool
    line: Line
    """The check and its working, for the GM."""

    @property
    def event(self) -> Event:
        return Event(self.line, None)


class _TrialTable:
    def __init__(self, board: Battlefield[Any], faces_of: Callable[[Roll], Faces]) -> None:
        self.board, self.faces_of, self.narrator = board, faces_of, Narrator(board.pieces)
        self.lines: list[Line] = []

    def roll(self, *rolls: Roll) -> Sequence[Rolled]:
        return [roll.showing(self.faces_of(roll)) for roll in rolls]

    def ask(self, *questions: Question[Any, A]) -> Sequence[A]:
        return [question.suggest(self.board) for question in questions]

    def then(self, *steps: Step[Any]) -> None:
        """Only the check itself is wanted."""

    def tell(self, rule: str, text: str, *working: Rolled | Sum, tone: str = "", **words: object) -> None:
        line = self.narrator.event(rule, text, tone, working, words).for_gm
        self.lines.append(Line(line.text, line.rule, line.tone, line.working))


def trial_run(board: Battlefield[Any], step: Step[Any], faces_of: Callable[[Roll], Faces]) -> TrialResult:
    table = _TrialTable(copied(board), faces_of)
    step.run(table.board, table)
    return TrialResult(bool(table.board.passed), table.lines[0] if table.lines else Line(""))


def roll_in_secret(board: Battlefield[Any], step: Step[Any], seed: object) -> TrialResult:
    """With one seed, someone's dice fall alike in every step. So one roll can be judged against several checks."""
    return trial_run(board, step, lambda roll: roll.source.draw(Random(f"{seed}/{roll.key}")))
