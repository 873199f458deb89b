"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.percentile.combat import attacks, consumables, extra_actions, hits, rounds, turns
from rules.percentile.downtime import checks, rest, treatment
from rules.percentile.gm import harm, rulings
from rules.percentile.sheet import creation

STEPS: list[type[Step[Any]]] = [
    attacks.Attack,
    attacks.Exchange,
    checks.OpposedTest,
    checks.SimpleTest,
    consumables.UseThing,
    creation.Award,
    creation.RollCharacteristics,
    extra_actions.EndExtraAction,
    extra_actions.ExtraAction,
    harm.Harm,
    harm.Heal,
    harm.SetCondition,
    hits.AfterHit,
    hits.Critical,
    hits.Fumble,
    hits.Hit,
    hits.Misfire,
    rest.DaysAtHome,
    rest.Rest,
    rounds.CheckOutcome,
    rounds.EndRound,
    rounds.NextTurn,
    rounds.Round,
    rulings.AllowSkill,
    rulings.BreakTie,
    rulings.GiveCritical,
    rulings.SetDifficulty,
    rulings.SetEngaged,
    rulings.SetLife,
    treatment.BleedUntended,
    treatment.Treat,
    treatment.TreatBetweenFights,
    turns.Assess,
    turns.Turn,
]
