"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.percentile import blows, care, exchange, making, rounds, rulings, trials, turns

STEPS: list[type[Step[Any]]] = [
    blows.Critical,
    blows.Fumble,
    blows.Hit,
    blows.Misfire,
    care.DaysAtHome,
    care.Drink,
    care.Linger,
    care.Rest,
    care.Tend,
    care.Treat,
    exchange.Attack,
    exchange.Exchange,
    making.Award,
    making.RollCharacteristics,
    rounds.EndRound,
    rounds.NextTurn,
    rounds.Round,
    rounds.Verdict,
    rulings.AllowSkill,
    rulings.BreakTie,
    rulings.Fell,
    rulings.Harm,
    rulings.Heal,
    rulings.Maim,
    rulings.SetCondition,
    rulings.SetDifficulty,
    rulings.SetEngaged,
    trials.OpposedTest,
    trials.SimpleTest,
    turns.Assess,
    turns.Turn,
]
