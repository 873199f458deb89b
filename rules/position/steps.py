"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.position.combat import clash, concession, feats, rounds, turns, unanswered
from rules.position.downtime import procedures
from rules.position.gm import rulings

STEPS: list[type[Step[Any]]] = [
    clash.Clash,
    clash.PayForPosition,
    clash.Shift,
    concession.NegotiateTerms,
    concession.OfferConcession,
    rounds.Engage,
    rounds.StartExchange,
    rounds.NextExchange,
    feats.DrawForFeat,
    feats.ResolveFeat,
    feats.AnnounceFeat,
    rulings.CallClash,
    rulings.CallUnanswered,
    rulings.Conclude,
    rulings.RestorePair,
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
