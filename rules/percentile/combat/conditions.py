"""Losing and regaining Wounds, and conditions (PC-19, PC-20)."""

from rules.common.moving.walkable import make_room
from rules.engine.steps import Table
from rules.percentile.combat.board import PercentileBoard
from rules.percentile.combat.fighter import Fighter
from rules.percentile.sheet.critical_tables import ResultRow

CONDITIONS = {"prone": "Prone", "bleeding": "Bleeding", "stunned": "Stunned"}


def lose_wounds(fighter: Fighter, wounds: int) -> None:
    if wounds:
        fighter.wounds, fighter.advantage = max(0, fighter.wounds - wounds), 0
        fighter.prone |= not fighter.wounds


def regain_wounds(board: PercentileBoard, fighter: Fighter, wounds: int) -> None:
    fighter.wounds = min(fighter.wounds + max(1, wounds), fighter.sheet.max_wounds)
    fighter.rounds_at_zero, fighter.life = 0, "conscious"
    board.recount()
    # Between fights, nobody needs a Move to stand.
    fighter.prone &= board.round > 0


def heal(board: PercentileBoard, patient: Fighter, wounds: int) -> None:
    was_up = patient.is_up
    regain_wounds(board, patient, wounds)
    if not was_up:
        make_room(board, patient)


def stun(fighter: Fighter, levels: int) -> None:
    if levels and not fighter.stunned:
        fighter.stunned_late = fighter.acted or fighter.done
    fighter.stunned += levels


def apply_table_row(fighter: Fighter, row: ResultRow) -> None:
    """What a row of any table can do, short of killing (PC-16)."""
    lose_wounds(fighter, row.wounds)
    stun(fighter, row.stunned)
    fighter.bleeding += row.bleeding
    fighter.prone |= row.prone


def die(board: PercentileBoard, table: Table, fighter: Fighter, rule: str) -> None:
    if fighter.life != "dead":
        fighter.life, fighter.wounds, fighter.prone = "dead", 0, True
        board.recount(fighter)
        board.disengage(fighter)
        table.tell(rule, "{who} dies.", tone="grave", who=fighter)


def pass_out(board: PercentileBoard, table: Table, fighter: Fighter) -> None:
    fighter.life, fighter.wounds, fighter.advantage, fighter.prone = "unconscious", 0, 0, True
    board.recount(fighter)
    board.disengage(fighter)
    table.tell("PC-19", "{who} passes out.", tone="grave", who=fighter)


def end_round(board: PercentileBoard, table: Table, fighter: Fighter) -> None:
    """PC-19, in its order."""
    if fighter.bleeding:
        lose_wounds(fighter, fighter.bleeding)
        table.tell("PC-20", "{who} bleeds.", who=fighter)
    if fighter.stunned and not fighter.stunned_late and (fighter.stunned > 1 or not fighter.is_held("stunned")):
        fighter.stunned -= 1
        table.tell("PC-19", "{who} shakes off 1 Stunned.", tone="quiet", who=fighter)
    fighter.stunned_late = False
    if fighter.wounds:
        return
    fighter.rounds_at_zero += 1
    toughness = fighter.sheet.bonus("toughness")
    if fighter.is_up and fighter.rounds_at_zero >= toughness:
        pass_out(board, table, fighter)
    if not fighter.is_up and len(fighter.injuries) > toughness:
        die(board, table, fighter, "PC-19")
