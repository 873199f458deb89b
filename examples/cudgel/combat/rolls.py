"""The game's one roll, and its chances (CU-2)."""

from fractions import Fraction

from examples.cudgel.combat.fighter import Fighter
from rules.engine.dice import Dice
from rules.engine.odds import chance
from rules.engine.rolls import Modifier, Roll


def might_roll(fighter: Fighter) -> Roll:
    return Roll(fighter.id, "might", "Might", Dice(1, 6), (Modifier("Might", fighter.sheet.might, "CU-2"),))


def chance_to_reach(fighter: Fighter, target: int) -> Fraction:
    return chance(lambda rolled: rolled.total >= target, might_roll(fighter))
