"""An enemy's choice between attacking and using one of its abilities (PO-20)."""

from msgspec import Struct

from rules.common.abilities.actions import ability_options, objection_to
from rules.common.abilities.choosing import best_action
from rules.common.abilities.holding import actions_of, why_idle
from rules.common.abilities.uses import why_spent
from rules.common.abilities.using import UseAbility
from rules.engine.menu import Choice, Menu, Option
from rules.engine.steps import Question, Table
from rules.position.combat.board import PositionBoard
from rules.position.combat.fighter import Fighter


class EnemyAction(Struct, frozen=True):
    ability: str = ""
    """Empty for an attack."""
    target: str = ""


class ChooseEnemyAction(Question[PositionBoard, EnemyAction], frozen=True):
    hero: str

    purpose = "enemy_act"
    answer_type = EnemyAction

    def menu(self, board: PositionBoard) -> Menu:
        specials = ability_options(board, board.fighters[self.owner], {}, "In place of its attack")
        options = [Option("Attack", {"ability": ""}), *specials]
        return Menu(f"faces {board.fighters[self.hero].name}", "PO-20", [Choice("Action", options)])

    def suggest(self, board: PositionBoard) -> EnemyAction:
        pick = best_action(board, board.fighters[self.owner])
        return EnemyAction(pick.ability, pick.target) if pick else EnemyAction()

    def objection(self, board: PositionBoard, answer: EnemyAction) -> str | None:
        if not answer.ability:
            return None
        return objection_to(board, board.fighters[self.owner], answer.ability, answer.target, None)


def enemy_special(board: PositionBoard, table: Table, enemy: Fighter, hero: Fighter) -> UseAbility | None:
    """The ability that the enemy uses in this Exchange, if any. One with none ready is asked nothing."""
    actions = actions_of(enemy) if enemy.aware else ()
    if all(why_idle(board, enemy, one) or why_spent(board, enemy, one) for one in actions):
        return None
    (action,) = table.ask(ChooseEnemyAction(enemy.id, hero.id))
    return UseAbility(enemy.id, action.ability, action.target) if action.ability else None
