"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.percentile.combat import attacks, hits, rounds, turns
from rules.percentile.downtime import checks, treatment
from rules.percentile.gm import rulings
from rules.percentile.sheet import sections

STEPS: list[type[Step[Any]]] = [
    hits.Critical,
    hits.Fumble,
    hits.Hit,
    hits.Misfire,
    treatment.DaysAtHome,
    treatment.Drink,
    treatment.BleedUntended,
    treatment.Rest,
    treatment.TreatBetweenFights,
    treatment.Treat,
    attacks.Attack,
    attacks.Exchange,
    sections.Award,
    sections.RollCharacteristics,
    rounds.EndRound,
    rounds.NextTurn,
    rounds.Round,
    rounds.CheckOutcome,
    rulings.AllowSkill,
    rulings.BreakTie,
    rulings.SetLife,
    rulings.Harm,
    rulings.Heal,
    rulings.GiveCritical,
    rulings.SetCondition,
    rulings.SetDifficulty,
    rulings.SetEngaged,
    checks.OpposedTest,
    checks.SimpleTest,
    turns.Assess,
    turns.Turn,
]
