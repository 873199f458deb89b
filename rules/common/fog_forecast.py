"""A forecast on a map with painted fog, where the party must go and find the foes."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.common import veiling
from rules.common.battlefield import Battlefield
from rules.common.veiling import LiveUnderFog, Outlooks, Veiled
from rules.engine.forecast_table import ForecastTable
from rules.engine.rolls import Roll, Rolled
from rules.engine.steps import A, Question, Step


def _has_nobody_to_fight(board: Battlefield[Any]) -> bool:
    return all(foe.hiding for foe in board.up_on("foes"))


def suggested(board: Battlefield[Any], veiled: Veiled, question: Question[Any, A]) -> A:
    """Once no foe is in view, the party heads for those under the fog, as it does for those behind a wall.

    Only a forecast does so. At the table it would tell the players where they are.
    """
    asked = board.fighters.get(question.owner)
    if not (veiled and asked and asked.side == "party" and _has_nobody_to_fight(board)):
        return question.suggest(board)
    sought = [(foe, foe.hiding) for foe in board.named(veiled)]
    for foe, _ in sought:
        foe.hiding = ""
    board.recount()
    try:
        return question.suggest(board)
    finally:
        for foe, hiding in sought:
            foe.hiding = hiding
        board.recount()


def _outlooks(board: Battlefield[Any]) -> Outlooks:
    """With no foe in sight, whoever stands at the fog's edge looks in, as a player would by taking a step."""
    sees_a_foe = any(board.can_see(hero, foe) for hero in board.up_on("party") for foe in board.hostiles(hero))
    return veiling.outlooks_of(board) if sees_a_foe else {}


class NarratedUnderFog(LiveUnderFog):
    """It plays the same fight as `FoggedTable`, and tells it."""

    _round = -1
    """That in which the last step began."""

    def step(self) -> bool:
        round = self.board.round
        if has_run := super().step():
            self._round = round
        return has_run

    def _outlooks(self) -> Outlooks:
        return super()._outlooks() if self._round == self.board.round else _outlooks(self.board)


class FoggedTable(ForecastTable[Any]):
    """It has a loop of its own, so that a forecast without fog pays nothing for it."""

    def __init__(self, dice: ForecastTable[Any], veiled: Veiled) -> None:
        super().__init__(dice.board, dice.random)
        self._dice, self._veiled = dice, dict(veiled)

    def roll(self, *rolls: Roll) -> Sequence[Rolled]:
        return self._dice.roll(*rolls)

    def ask(self, *questions: Question[Any, A]) -> Sequence[A]:
        return [suggested(self.board, self._veiled, question) for question in questions]

    def play(self, agenda: Sequence[Step[Any]], should_stop: Callable[[Any], bool]) -> bool:
        stack, board, following = list(agenda), self.board, self._next
        veiling.veil(board, self._veiled)
        round, outlooks, layout = -1, Outlooks(), None
        while stack:
            if round != board.round:
                round, outlooks, layout = board.round, _outlooks(board), None
            (step := stack.pop()).run(board, self)
            if board.is_watched:
                board.watch(self, following)
            if following and should_stop(board):
                return False
            stack += reversed(following)
            following.clear()
            veiling.veil(board, self._veiled)
            # Most steps move nobody and open nothing.
            now = board.grid.opened, [one.at for one in board.fighters.values()]
            if now != layout and not isinstance(step, veiling.Emerge):
                stack += self._draw_back(outlooks)
                outlooks, layout = veiling.outlooks_of(board), now
        return True

    def _draw_back(self, outlooks: Outlooks) -> list[Step[Any]]:
        board = self.board
        if (left := veiling.fog_after(board, outlooks)) != board.grid.map.fog:
            veiling.set_fog(board, left)
        elif not veiling.has_come_out(board, self._veiled):
            return []
        return [veiling.unveil(board, self._veiled)]
