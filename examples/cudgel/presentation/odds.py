"""Exact odds between two fighters."""

from examples.cudgel.combat.attacks import TO_HIT
from examples.cudgel.combat.board import CudgelBoard
from examples.cudgel.combat.rolls import chance_to_reach
from rules.common.scene import Chart


def matchup(board: CudgelBoard) -> list[Chart]:
    bars = [(fighter.name, float(chance_to_reach(fighter, TO_HIT))) for fighter in board.fighters.values()]
    return [Chart("Chance to hit", bars)]
