from rules.common.scene import Meter, Scene, Status
from rules.last_war.board import War
from rules.last_war.fighter import Fighter


def scene(board: War, gm: bool) -> Scene:
    raise NotImplementedError


def status(fighter: Fighter) -> Status:
    return Status("Steady", "well", [Meter("Resolve", fighter.resolve, fighter.sheet.max_resolve)])
