"""Between the fights of a forecast delve."""

from collections.abc import Iterator
from typing import Any

from rules.common.recovery import Recovery, RestKind, use_supplies
from rules.engine.steps import Step
from rules.percentile.combat.actions import needs_treating
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.consumables import UseThing
from rules.percentile.combat.fighter import Fighter
from rules.percentile.combat.rolls import skill_objection
from rules.percentile.downtime.rest import Rest
from rules.percentile.downtime.treatment import BleedUntended, TreatBetweenFights, emergency


def _healer(board: PercentileBoard) -> Fighter | None:
    able = [one for one in board.fighters.values() if not skill_objection(one, "heal")]
    return max(able, key=lambda one: one.sheet.scores["heal"], default=None)


def _tend(board: PercentileBoard) -> Iterator[Step[Any]]:
    while urgent := [one for one in board.fighters.values() if emergency(one)]:
        if healer := _healer(board):
            yield TreatBetweenFights(healer.id, min(urgent, key=lambda one: one.wounds).id)
        yield BleedUntended(tuple(one.id for one in urgent))
    for patient in board.fighters.values():
        if needs_treating(patient) and (healer := _healer(board)):
            yield TreatBetweenFights(healer.id, patient.id)
    yield from use_supplies(board, UseThing, lambda one: one.is_hurt, lambda entry: entry.restores_wounds)


RECOVERY = Recovery(
    [RestKind("night", "A night's rest", Rest)],
    _tend,
    "After each fight the best healer treats the Bleeding, a round a try, and then anyone else who needs it, once. "
    "The Hurt use healing supplies.",
)
