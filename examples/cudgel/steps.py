"""The steps that a fight or a waiting roll can store. Each is stored under its tag."""

from typing import Any

from examples.cudgel.combat.attacks import Strike
from examples.cudgel.combat.rounds import EndRound, Round
from examples.cudgel.combat.turns import Turn
from examples.cudgel.downtime.procedures import Check
from examples.cudgel.gm.harm import Harm, Heal, SetCondition
from rules.engine.steps import Step

STEPS: list[type[Step[Any]]] = [Round, EndRound, Turn, Strike, Check, Harm, Heal, SetCondition]
