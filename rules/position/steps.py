"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.position import clash, concession, engage, feats, rulings, turn, unanswered, upkeep

STEPS: list[type[Step[Any]]] = [
    clash.Clash,
    clash.Consequence,
    clash.Shift,
    concession.Parley,
    concession.Plead,
    engage.Engage,
    engage.Match,
    engage.NextExchange,
    feats.Dare,
    feats.Upshot,
    feats.Venture,
    rulings.CallClash,
    rulings.CallUnanswered,
    rulings.Conclude,
    rulings.Refocus,
    rulings.SetGoals,
    rulings.SetPosition,
    rulings.SetStanding,
    turn.Turn,
    unanswered.Strike,
    unanswered.Unanswered,
    upkeep.ChangeReserve,
    upkeep.Check,
    upkeep.DaysAtHome,
    upkeep.Harm,
    upkeep.Recover,
    upkeep.Repair,
    upkeep.SetCapacities,
]
