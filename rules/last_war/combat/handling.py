"""The handling Test of a rider or a driver, in a fight (LW-86)."""

from msgspec.structs import replace

from rules.engine.steps import Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.conditions import give_condition
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import dismount, refresh_board
from rules.last_war.combat.movement import feet_left, mover_for
from rules.last_war.combat.object_damage import mark_object
from rules.last_war.combat.rolls import DEFAULT_TN, Adjustments, CheckDice, skill_check
from rules.last_war.combat.vehicles import driving_objection
from rules.last_war.downtime.checks import take_test
from rules.last_war.sheet.conditions import Condition


def handling_objection(board: LastWarBoard, me: Fighter) -> str | None:
    if not (me.riding or me.aboard):
        return "Handling is for a rider or a driver."
    if me.aboard and (why_not := driving_objection(board, me)):
        return why_not
    return None if feet_left(board, me, dashing=True) else "It can't go any further."


def handling_test(board: LastWarBoard, me: Fighter) -> tuple[CheckDice, int]:
    """The dice, and the TN."""
    thing = board.objects.get(me.aboard)
    if thing and (vehicle := thing.vehicle):
        return skill_check(me, vehicle.handling, board.switches, Adjustments(-thing.laden)), vehicle.handling_tn
    return skill_check(me, "maneuver", board.switches, Adjustments(-mover_for(board, me).laden)), DEFAULT_TN


class DriveHard(FighterStep, frozen=True, tag="drive_hard"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if handling_objection(board, fighter):
            return
        if take_test(board, table, fighter, *handling_test(board, fighter), by_rule=True):
            fighter.dashed = fighter.is_handled = True
            table.tell("LW-86", "{who} can Dash over any ground this turn.", tone="good", who=fighter)
        elif fighter.aboard:
            component = board.objects[fighter.aboard].component
            mark_object(board, table, fighter.aboard, replace(component, marks=component.marks + 1))
        else:
            dismount(board, fighter)
            table.tell("LW-86", "{who} is thrown.", tone="hit", who=fighter)
            give_condition(table, fighter, Condition("prone"))
        refresh_board(board, table)
