"""Between the fights of a forecast delve."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.common.recovery import Recovery, RestKind, use_supplies
from rules.engine.steps import Step
from rules.steel_age.combat.board import SteelAgeBoard
from rules.steel_age.combat.consumables import UseThing
from rules.steel_age.downtime.checks import Revive, StopBleeding
from rules.steel_age.downtime.rest import Rest


def _tend(board: SteelAgeBoard) -> Iterator[Step[Any]]:
    if not (healer := max(board.up_on("party"), key=lambda one: one.sheet.levels["healing"], default=None)):
        return
    for patient in board.fighters.values():
        while patient.life == "bleeding":
            yield StopBleeding(healer.id, patient.id)
    for patient in board.fighters.values():
        if patient.life == "stable":
            yield Revive(healer.id, patient.id)
    yield from use_supplies(
        board, UseThing, lambda one: one.is_wounded or not one.health, lambda entry: entry.gist.heals
    )


RECOVERY = Recovery(
    [
        RestKind("segment", "A Rest Segment", partial(Rest, kind="segment")),
        RestKind("turn", "A Rest Turn", partial(Rest, kind="turn")),
        RestKind("sleep", "A Sleep Segment", partial(Rest, kind="sleep")),
        RestKind("night", "A night's sleep", partial(Rest, kind="night")),
    ],
    _tend,
    "After each fight the best healer Stabilizes the fallen and tries once to bring each round, "
    "and the Wounded use healing supplies.",
)
