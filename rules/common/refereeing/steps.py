"""The steps that any system's fight can store. Each is stored under its tag."""

from typing import Any

from rules.common import passing_time
from rules.common.refereeing import amending, comings, improvising, staging
from rules.engine.steps import Step

SHARED_STEPS: list[type[Step[Any]]] = [
    passing_time.PassTime,
    amending.Amend,
    amending.SetFigure,
    comings.Arrive,
    comings.CallWave,
    comings.End,
    comings.Remove,
    comings.Resume,
    improvising.Adjudicate,
    improvising.Improvise,
    staging.OpenOdds,
    staging.Place,
    staging.SkipTurn,
    staging.SwingDoor,
    staging.Unmask,
    staging.Veil,
]
