"""Running a check's step on a copy of the board, so that nobody is asked and nothing changes."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from rules.common.battlefield import Battlefield
from rules.common.copying import copied
from rules.engine.events import Event, Line, Narrator
from rules.engine.pool import Faces
from rules.engine.rolls import Roll, Rolled, Sum
from rules.engine.steps import A, Question, Step, Table


class Runnable(Protocol):
    def run(self, board: Any, table: Table) -> None: ...


class _Unrolled(Exception):
    def __init__(self, rolls: Sequence[Roll]) -> None:
        self.rolls = rolls


class TrialResult(NamedTuple):
    passed: bool
    line: Line
    """The check and its working, for the GM."""

    @property
    def event(self) -> Event:
        return Event(self.line, None)


class TrialTable:
    def __init__(self, board: Battlefield[Any], faces_of: Callable[[Roll], Faces]) -> None:
        self.board, self.faces_of, self.narrator = board, faces_of, Narrator(board.pieces)
        self.lines: list[Line] = []
        self.results: list[Line] = []
        """The lines that report no change to a figure, since no change is kept."""

    def roll(self, *rolls: Roll) -> Sequence[Rolled]:
        return [roll.showing(self.faces_of(roll)) for roll in rolls]

    def ask(self, *questions: Question[Any, A]) -> Sequence[A]:
        return [question.suggest(self.board) for question in questions]

    def then(self, *steps: Step[Any]) -> None:
        """Only the check itself is wanted."""

    def tell(self, rule: str, text: str, *working: Rolled | Sum, tone: str = "", **words: object) -> None:
        line = self.narrator.event(rule, text, tone, working, words).for_gm
        self.lines.append(Line(line.text, line.rule, line.tone, line.working))
        if working or not line.changes:
            self.results.append(self.lines[-1])


class _StopAtDice(TrialTable):
    def roll(self, *rolls: Roll) -> Sequence[Rolled]:
        raise _Unrolled(rolls)


def first_rolls(board: Battlefield[Any], step: Runnable) -> Sequence[Roll]:
    """The dice that a step calls for first, if any."""
    table = _StopAtDice(copied(board), lambda roll: ())
    try:
        step.run(table.board, table)
    except _Unrolled as unrolled:
        return unrolled.rolls
    return ()


def trial_run(board: Battlefield[Any], step: Runnable, faces_of: Callable[[Roll], Faces]) -> TrialResult:
    table = TrialTable(copied(board), faces_of)
    step.run(table.board, table)
    return TrialResult(bool(table.board.passed), table.lines[0] if table.lines else Line(""))


def roll_in_secret(board: Battlefield[Any], step: Step[Any], seed: object) -> TrialResult:
    """With one seed, someone's dice fall alike in every step. So one roll can be judged against several checks."""
    return trial_run(board, step, lambda roll: roll.source.draw(Random(f"{seed}/{roll.key}")))


def chance_by_trial(board: Battlefield[Any], step: Runnable, thrown: tuple[Faces, ...] = ()) -> float:
    """Runs the step over every way in which the dice after those `thrown` can fall."""
    remaining = list(thrown)

    def faces_of(roll: Roll) -> Faces:
        if not remaining:
            raise _Unrolled([roll])
        return remaining.pop(0)

    try:
        return float(trial_run(board, step, faces_of).passed)
    except _Unrolled as unrolled:
        outcomes = unrolled.rolls[0].source.outcomes()
    passing = sum(ways * chance_by_trial(board, step, (*thrown, faces)) for faces, ways in outcomes.items())
    return passing / sum(outcomes.values())
