"""Between the conflicts of a forecast delve."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.common.recovery import Recovery, RestKind, use_supplies
from rules.engine.steps import Step
from rules.position.combat.board import PositionBoard
from rules.position.combat.consumables import UseThing
from rules.position.combat.unanswered import WORST
from rules.position.gm.harm import Recover


def _tend(board: PositionBoard) -> Iterator[Step[Any]]:
    return use_supplies(board, UseThing, lambda one: one.wounds, lambda entry: entry.clears_wounds)


RECOVERY = Recovery(
    [
        RestKind("fatigue", "Clearing Fatigue", Recover),
        RestKind("wounds", "Clearing Fatigue and Wounds", partial(Recover, wounds=WORST)),
    ],
    _tend,
    "After each conflict the Wounded use healing supplies.",
)
