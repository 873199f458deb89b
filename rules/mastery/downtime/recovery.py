"""Between the fights of a forecast delve."""

from collections.abc import Iterator
from typing import Any

from rules.common.recovery import Recovery, RestKind, use_supplies
from rules.engine.steps import Step
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.consumables import UseThing
from rules.mastery.combat.fighter import Fighter
from rules.mastery.downtime.rest import Rest
from rules.mastery.downtime.treatment import Aid, Treat
from rules.mastery.sheet.gear import healing_supplies


def _is_low(fighter: Fighter) -> bool:
    return fighter.health * 2 <= fighter.max_health


def _tend(board: MasteryBoard) -> Iterator[Step[Any]]:
    able = [one for one in board.fighters.values() if one.can_act]
    able.sort(key=lambda one: -one.sheet.mastery("healer"))
    for patient in board.living(board.fighters):
        if not (helper := next((one for one in able if one is not patient), None)):
            continue
        if patient.is_dying:
            yield Aid(helper.id, patient.id, "triage")
        if patient.life == "stable":
            yield Aid(helper.id, patient.id, "medicine")
        # From the last, since one that mends leaves the list.
        for place, wound in reversed(list(enumerate(patient.sheet.traumas))):
            if "bleeding" in wound.trauma.effects:
                yield Treat(helper.id, f"{patient.id}/{place}")
    yield from use_supplies(board, UseThing, _is_low, lambda item: any(one.does == "heal" for one in item.effects))
    for patient in board.fighters.values():
        for helper in able:
            while patient.health and _is_low(patient) and healing_supplies(helper.sheet):
                yield Aid(helper.id, patient.id, "health")


RECOVERY = Recovery(
    [RestKind("day", "A day's rest", Rest)],
    _tend,
    "After each fight the fallen are given Triage and woken, bleeding wounds are treated, "
    "and anyone at half health or less is given healing supplies.",
)
