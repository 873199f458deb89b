"""A check with something at stake, in any system, in a fight or between fights."""

from typing import Any

from rules.common.battlefield import Battlefield
from rules.common.checking.effects import DealHarm, GainThing, InflictCondition, MoveTo, Narrate, Push
from rules.common.checking.system_checks import checks_of
from rules.common.checks import Check, Task
from rules.common.combat import Combatant
from rules.common.refereeing.giving_up import Yield
from rules.common.refereeing.referee import SharedFighterStep, SharedStep
from rules.engine.errors import Illegal
from rules.engine.steps import Table

Consequence = Narrate | DealHarm | InflictCondition | Push | MoveTo | GainThing | Yield
"""The steps that can be staked on a check. A step can be stored inside another only if it is listed here."""


class Attempt(SharedFighterStep, frozen=True, tag="attempt"):
    """A check, then one set of steps or the other. The board's `passed` holds its result after all of them."""

    task: Task
    check: Check = Check()
    on_pass: tuple[Consequence, ...] = ()
    on_failure: tuple[Consequence, ...] = ()
    is_forced: bool = False
    """Whether someone who can't try fails, as with a trap. Otherwise the attempt is refused."""

    def outlook(self, board: Battlefield[Any]) -> str:
        return checks_of(board).odds(board, self.who, self.task, self.check) if self._can_try(board) else "It fails."

    def _can_try(self, board: Battlefield[Any]) -> bool:
        try:
            if not (fighter := board.fighters[self.who]).is_up:
                raise Illegal(f"{fighter.name} is down, and can't try.")
            checks_of(board).chance(board, self.who, self.task, self.check)
        except Illegal:
            if not self.is_forced:
                raise
            return False
        return True

    def apply(self, board: Battlefield[Any], table: Table, fighter: Combatant) -> None:
        if self._can_try(board):
            table.then(checks_of(board).step(self.who, self.task, self.check))
        board.passed = False
        table.then(SettleStakes(self.on_pass, self.on_failure))


class SettleStakes(SharedStep, frozen=True, tag="settle_stakes"):
    on_pass: tuple[Consequence, ...]
    on_failure: tuple[Consequence, ...]

    def run(self, board: Battlefield[Any], table: Table) -> None:
        if steps := self.on_pass if board.passed else self.on_failure:
            table.then(*steps, RestoreResult(bool(board.passed)))


class RestoreResult(SharedStep, frozen=True, tag="restore_result"):
    """A wound can call for a check of its own, whose result mustn't be taken for the attempt's."""

    passed: bool

    def run(self, board: Battlefield[Any], table: Table) -> None:
        board.passed = self.passed
