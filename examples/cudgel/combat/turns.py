"""One fighter's turn (CU-3, CU-5)."""

from msgspec import Struct

from examples.cudgel.combat.attacks import Strike
from examples.cudgel.combat.board import CudgelBoard
from examples.cudgel.combat.fighter import Fighter
from examples.cudgel.combat.tactics import best_target
from rules.common.fighter_step import AboutOne
from rules.common.hiding import reveal, reveal_adjacent
from rules.common.moving.approach import approach
from rules.common.moving.doors import toggle_door
from rules.common.moving.halting import path_until_ambush
from rules.common.moving.moves import tell_move
from rules.common.moving.walkable import WalkableArea
from rules.engine.maps import Wall
from rules.engine.menu import Choice, Menu, Option
from rules.engine.steps import Question, Table

SQUARES_A_TURN = 6


class Action(Struct, frozen=True):
    target: str = ""


class ChooseTarget(Question[CudgelBoard, Action], frozen=True):
    purpose = "turn"
    answer_type = Action
    is_turn = True

    def menu(self, board: CudgelBoard) -> Menu:
        enemies = board.hostiles(board.fighters[self.owner])
        options = [Option(enemy.name, {"target": enemy.id}, piece=enemy.id) for enemy in enemies]
        return Menu("Your turn", "CU-3", [Choice("Go for", [*options, Option("Nobody", {"target": ""})])])

    def suggest(self, board: CudgelBoard) -> Action:
        return Action(best_target(board, board.fighters[self.owner]))


class Turn(AboutOne[CudgelBoard, Fighter], frozen=True, tag="turn"):
    def apply(self, board: CudgelBoard, table: Table, fighter: Fighter) -> None:
        if board.outcome or fighter.has_acted or not fighter.is_up:
            return
        if fighter.dazed:
            fighter.dazed = False
            table.tell("CU-5", "{who} spends the turn coming round.", who=fighter)
        elif target := board.up(table.ask(ChooseTarget(fighter.id))[0].target):
            _close_in(board, table, fighter, target)
            if board.can_touch(fighter, target):
                reveal(table, fighter)
                table.then(Strike(fighter.id, target.id))
        fighter.has_acted = True


def _close_in(board: CudgelBoard, table: Table, fighter: Fighter, target: Fighter) -> None:
    if board.can_touch(fighter, target):
        return
    way = approach(WalkableArea(board, fighter, SQUARES_A_TURN), [target])
    if isinstance(way, Wall):
        toggle_door(board, table, "CU-3", fighter, way.id)
    elif way and (path := path_until_ambush(board, table, fighter, way.path)):
        fighter.at = path[-1]
        tell_move(board, table, "CU-3", fighter, target.id)
    reveal_adjacent(board, table)
