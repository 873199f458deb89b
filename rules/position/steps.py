"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.position.combat import clash, concession, feats, rounds, turns, unanswered
from rules.position.downtime import procedures
from rules.position.gm import harm, rulings

STEPS: list[type[Step[Any]]] = [
    clash.Clash,
    clash.PayForPosition,
    clash.Shift,
    concession.NegotiateTerms,
    concession.OfferConcession,
    feats.DrawForFeat,
    feats.ResolveFeat,
    feats.AnnounceFeat,
    harm.Harm,
    harm.Recover,
    procedures.ChangeReserve,
    procedures.Check,
    procedures.DaysAtHome,
    procedures.Repair,
    procedures.SetCapacities,
    rounds.Engage,
    rounds.StartExchange,
    rounds.NextExchange,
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
]
