"""Between the fights of a forecast delve."""

from collections.abc import Iterator
from typing import Any

from rules.common.recovery import Recovery, RestKind
from rules.engine.steps import Step
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.feats import feat_of, usable_key, use_objection
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.remedies import is_remedy
from rules.last_war.downtime.rest import FullRest, LongRest, ShortRest
from rules.last_war.downtime.spells import UseAbility


def _healing_supply(user: Fighter) -> str:
    for item in user.sheet.supplies.values():
        if item.is_consumable and not use_objection(user, item):
            feat = feat_of(user, item)
            if is_remedy(feat) and any(effect.does == "heal" for effect in feat.effects):
                return usable_key(item)
    return ""


def _tend(board: LastWarBoard) -> Iterator[Step[Any]]:
    for patient in board.living(board.fighters):
        for user in sorted(board.up_on("party"), key=lambda one: one is not patient):
            while patient.has_low_resolve and (supply := _healing_supply(user)):
                yield UseAbility(user.id, supply, patient.id)


RECOVERY = Recovery(
    [
        RestKind("short", "A Short Rest", ShortRest),
        RestKind("long", "A Long Rest", LongRest),
        RestKind("full", "A Full Rest", FullRest),
    ],
    _tend,
    "After each fight anyone with Low Resolve is given healing supplies.",
)
