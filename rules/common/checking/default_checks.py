"""The checks of a system that names none: its economy's check for work, and its own step for harm."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, get_args

import msgspec

from rules.common.battlefield import F
from rules.common.checking.own_options import own_options
from rules.common.checking.system_checks import SystemChecks, graded
from rules.common.checking.trial_run import chance_by_trial
from rules.common.checks import Task
from rules.common.fields import Field, fields_of
from rules.common.holdings.economy import Economy
from rules.common.refereeing.harm import HarmStep
from rules.engine.errors import Illegal
from rules.engine.steps import Step


def _can_be_stored(step: Step[Any]) -> bool:
    try:
        msgspec.convert(msgspec.to_builtins(step), type(step))
    except msgspec.ValidationError:
        return False
    return True


class DefaultChecks(SystemChecks[F]):
    skills = {"check": "Check"}
    usual_skills = dict.fromkeys(get_args(Task), "check")

    def __init__(self, economy: Economy, steps: Sequence[type[Step[Any]]]) -> None:
        self.economy, self.usual_difficulty = economy, economy.usual_mark
        self.harm_type = next((step for step in steps if issubclass(step, HarmStep)), None)

    @cached_property
    def difficulties(self) -> dict[str, str]:  # type: ignore[override]
        usual = self.usual_difficulty
        marks = [mark for mark in range(usual - 3, usual + 4) if _can_be_stored(self.economy.work("", mark))]
        return graded("Difficulty {}", {mark: "usual" if mark == usual else "" for mark in marks})

    def check_step(self, who: str, skill: str, difficulty: int) -> Step[F]:
        return self.economy.work(who, difficulty)

    def check_chance(self, board: F, who: str, skill: str, difficulty: int) -> float:
        return chance_by_trial(board, self.check_step(who, skill, difficulty))

    def own_options(self, is_opposed: bool) -> Sequence[Field]:
        step = type(self.check_step("", "", self.usual_difficulty))
        fields = [one for one in fields_of(step) if one.path != "who" and one.kind not in ("entry", "rows")]
        return () if is_opposed else own_options(step, **{one.path: one.label for one in fields})

    def harm_step(self, who: str, amount: int, cause: str) -> Step[F]:
        """The amount goes into the step's first number."""
        numbers = [one for one in fields_of(self.harm_type) if one.kind == "number"] if self.harm_type else []
        if not (self.harm_type and numbers):
            raise Illegal("This game can't apply damage by itself, so the GM must change the sheet.")
        fields: dict[str, Any] = {"whom": (who,)} if "whom" in self.harm_type.__struct_fields__ else {"who": who}
        return self.harm_type(**fields, **{numbers[0].path: min(amount, numbers[0].high or amount)})
