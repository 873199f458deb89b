"""The steps that any system's fight can store. Each is stored under its tag."""

from typing import Any

from rules.common import passing_time, traps
from rules.common.abilities import conditions, durations, triggers, using, watching  # noqa: F401
from rules.common.checking import asking, effects, offering
from rules.common.checking import steps as checking
from rules.common.moving import locks
from rules.common.refereeing import arrivals, field_rulings, giving_up, hidden_remainder, referee, sheet_edits, strikes
from rules.common.stunts import steps as stunts
from rules.engine.steps import Step

SHARED_STEPS: list[type[Step[Any]]] = [
    conditions.EndCondition,
    conditions.GiveCondition,
    durations.CountDown,
    durations.EndIfPassed,
    durations.RollToEnd,
    durations.RunOut,
    triggers.Trigger,
    using.Resist,
    using.SettleResistance,
    using.UseAbility,
    passing_time.PassTime,
    traps.StepOnTrap,
    traps.SpringTrap,
    locks.OpenIfPassed,
    asking.AskedCheck,
    offering.OfferedCheck,
    checking.Attempt,
    effects.DealHarm,
    effects.GainThing,
    effects.InflictCondition,
    effects.MoveTo,
    effects.Narrate,
    effects.Push,
    checking.RestoreResult,
    checking.SettleStakes,
    sheet_edits.EditFoe,
    sheet_edits.EditSheet,
    sheet_edits.SetFigure,
    arrivals.Arrive,
    arrivals.CallWave,
    arrivals.End,
    arrivals.Remove,
    arrivals.Resume,
    giving_up.Flee,
    giving_up.TakeUpArms,
    giving_up.Yield,
    hidden_remainder.OfferToEnd,
    referee.JoinOnSight,
    referee.Batter,
    strikes.StrikeFortification,
    strikes.DamageFortification,
    stunts.Adjudicate,
    stunts.EndStunt,
    stunts.Improvise,
    stunts.OfferStunt,
    field_rulings.ShowOdds,
    field_rulings.Place,
    field_rulings.PlayByHand,
    field_rulings.SkipTurn,
    field_rulings.ToggleDoor,
    field_rulings.Unmask,
    field_rulings.SetVisibility,
]
