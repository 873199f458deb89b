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
from rules.steel_age.gm import harm, rulings
from rules.steel_age.sheet import creation

STEPS: list[type[Step[Any]]] = [
    aftermath.Aftermath,
    aftermath.EndEffects,
    checks.Check,
    checks.ContactRequest,
    checks.DefendedCheck,
    checks.Revive,
    checks.SetWorking,
    checks.StopBleeding,
    clash.Clashes,
    creation.Award,
    creation.RollAttributes,
    damage.Trauma,
    declarations.Declare,
    declarations.ImprovisedDeclaration,
    harm.Bleed,
    harm.Harm,
    harm.Heal,
    harm.SetCondition,
    initiative.Reorder,
    interlude.EndProcedure,
    killing.Kill,
    morale.Morale,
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
    rulings.SetLife,
    rulings.SetOrder,
    rulings.ForceMoraleCheck,
    rulings.SetModifier,
    shots.Shoot,
    shots.Stray,
    spells.Sustain,
    spells.CastWorking,
    turns.Segment,
    turns.Withdraw,
]
