"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.position.combat import clash, concession, feats, rounds, turns, unanswered
from rules.position.downtime import procedures
from rules.position.gm import rulings

STEPS: list[type[Step[Any]]] = [
    clash.Clash,
    clash.Consequence,
    clash.Shift,
    concession.Parley,
    concession.Plead,
    rounds.Engage,
    rounds.Match,
    rounds.NextExchange,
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
    turns.Turn,
    unanswered.Strike,
    unanswered.Unanswered,
    procedures.ChangeReserve,
    procedures.Check,
    procedures.DaysAtHome,
    procedures.Harm,
    procedures.Recover,
    procedures.Repair,
    procedures.SetCapacities,
]
