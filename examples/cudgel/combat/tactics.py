"""What is suggested to players, and played in forecasts. It reads only what the side can see."""

from examples.cudgel.combat.board import CudgelBoard
from examples.cudgel.combat.fighter import Fighter
from rules.common.battlefield import feet_between


def best_target(board: CudgelBoard, fighter: Fighter) -> str:
    nearest = min(board.hostiles(fighter), key=lambda enemy: feet_between(fighter, enemy), default=None)
    return nearest.id if nearest and fighter.hiding != "still" else ""
