"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.position.combat import clash, concession, consumables, feats, hits, rounds, turns, unanswered
from rules.position.downtime import advancement, checks, economy, upkeep
from rules.position.gm import harm, rulings, stunts

STEPS: list[type[Step[Any]]] = [
    advancement.AddKeyword,
    advancement.Award,
    advancement.LearnAbility,
    advancement.RaiseCapacity,
    advancement.RaiseRank,
    checks.Check,
    checks.OpposedDraw,
    clash.Clash,
    clash.PayForPosition,
    clash.Shift,
    concession.NegotiateTerms,
    concession.OfferConcession,
    consumables.UseThing,
    economy.DaysAtHome,
    feats.AnnounceFeat,
    feats.DrawForFeat,
    feats.ResolveFeat,
    harm.Harm,
    harm.Recover,
    hits.LandHit,
    rounds.Engage,
    rounds.NextExchange,
    rounds.StartExchange,
    rulings.CallClash,
    rulings.CallUnanswered,
    rulings.Conclude,
    rulings.RestorePair,
    rulings.SetGoals,
    rulings.SetPosition,
    rulings.SetStanding,
    stunts.LoseGround,
    turns.Turn,
    unanswered.Strike,
    unanswered.Unanswered,
    upkeep.ChangeReserve,
    upkeep.Repair,
    upkeep.SetCapacities,
]
