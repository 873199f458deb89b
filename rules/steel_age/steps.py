"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from rules.engine.steps import Step
from rules.steel_age.combat import (
    aftermath,
    clash,
    damage,
    declarations,
    initiative,
    killing,
    morale,
    press,
    rescue,
    rounds,
    shots,
    spells,
    turns,
)
from rules.steel_age.downtime import aftermath as interlude
from rules.steel_age.downtime import checks, rest
from rules.steel_age.gm import harm as hardship
from rules.steel_age.gm import rulings
from rules.steel_age.sheet import creation

STEPS: list[type[Step[Any]]] = [
    aftermath.Aftermath,
    aftermath.EndEffects,
    clash.Clashes,
    declarations.Declare,
    declarations.ImprovisedDeclaration,
    killing.Kill,
    hardship.Bleed,
    hardship.Harm,
    hardship.Heal,
    damage.Trauma,
    interlude.EndProcedure,
    creation.Award,
    creation.RollAttributes,
    morale.Morale,
    initiative.Reorder,
    press.EndMelee,
    press.Overpower,
    press.Press,
    press.Presses,
    rescue.Struggle,
    rescue.StabilizeCheck,
    rest.DaysAtHome,
    rest.Rest,
    rounds.EndRound,
    rounds.Phase,
    rounds.Round,
    rulings.SetCover,
    rulings.SetStabilizeMark,
    rulings.SetCondition,
    rulings.SetLife,
    rulings.SetOrder,
    rulings.ForceMoraleCheck,
    rulings.SetModifier,
    turns.Segment,
    turns.Withdraw,
    shots.Shoot,
    shots.Stray,
    checks.Check,
    checks.ContactRequest,
    checks.DefendedCheck,
    checks.Revive,
    checks.SetWorking,
    checks.StopBleeding,
    spells.Sustain,
    spells.CastWorking,
]
