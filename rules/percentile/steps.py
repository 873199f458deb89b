"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.percentile.combat import attacks, hits, rounds, turns
from rules.percentile.downtime import checks, rest, treatment
from rules.percentile.gm import harm, rulings
from rules.percentile.sheet import creation

STEPS: list[type[Step[Any]]] = [
    attacks.Attack,
    attacks.Exchange,
    checks.OpposedTest,
    checks.SimpleTest,
    harm.Harm,
    harm.Heal,
    harm.SetCondition,
    hits.Critical,
    hits.Fumble,
    hits.Hit,
    hits.Misfire,
    rounds.EndRound,
    rounds.NextTurn,
    rounds.Round,
    rounds.CheckOutcome,
    rulings.AllowSkill,
    rulings.BreakTie,
    rulings.SetLife,
    rulings.GiveCritical,
    rulings.SetDifficulty,
    rulings.SetEngaged,
    creation.Award,
    creation.RollCharacteristics,
    rest.DaysAtHome,
    treatment.Drink,
    treatment.BleedUntended,
    rest.Rest,
    treatment.TreatBetweenFights,
    treatment.Treat,
    turns.Assess,
    turns.Turn,
]
