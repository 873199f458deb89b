"""The table that answers at once: tactics choose, a seeded source rolls, and nothing is told or saved."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic

from rules.engine.rolls import Roll, Rolled, Sum
from rules.engine.steps import A, B, Question, Step


class ForecastTable(Generic[B]):
    def __init__(self, board: B, random: Random) -> None:
        self.board, self.random = board, random
        self._next: list[Step[B]] = []

    def play(self, agenda: Sequence[Step[B]], should_stop: Callable[[B], bool]) -> bool:
        """Play the board out in place, and say whether the agenda ran to its end."""
        stack, board, following = list(agenda), self.board, self._next
        while stack:
            stack.pop().run(board, self)
            if board.is_watched:
                board.watch(self, following)
            if following:
                if should_stop(board):
                    return False
                following.reverse()
                stack += following
                following.clear()
        return True

    def roll(self, *rolls: Roll) -> Sequence[Rolled]:
        results = []
        for roll in rolls:
            results.append(roll.showing(roll.source.draw(self.random)))
        return results

    def ask(self, *questions: Question[Any, A]) -> Sequence[A]:
        answers = []
        for question in questions:
            answers.append(question.suggest(self.board))
        return answers

    def then(self, *steps: Step[Any]) -> None:
        self._next += steps

    def tell(
        self,
        rule: str,
        text: str,
        *working: Rolled | Sum,
        tone: str = "",
        who: object = None,
        whom: object = None,
        **words: object,
    ) -> None:
        """Nothing is told. The commonest words are named only because that makes the call quicker."""
