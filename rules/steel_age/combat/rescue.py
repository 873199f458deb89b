"""Stopping someone's bleeding, and getting out of a hold."""

from rules.engine.board import GM
from rules.engine.odds import percent
from rules.engine.rolls import Modifier, Roll
from rules.engine.steps import Table
from rules.steel_age.combat.board import FighterStep, SteelAgeBoard
from rules.steel_age.combat.conditions import remove_condition
from rules.steel_age.combat.fighter import Fighter
from rules.steel_age.combat.modifiers import after_rerolls, chance_to_beat, roll_against, settled
from rules.steel_age.combat.rolls import TWO_DICE, beats, outcome_of, roll_for, skill_check


def stabilize_mark(board: SteelAgeBoard, healer: Fighter, patient: Fighter) -> int:
    """SA-36: haste while the fight is undecided, and danger with an enemy beside the patient."""
    if healer.ruled_mark is not None:
        return healer.ruled_mark
    if not healer.sheet.has_healing_supplies or any(board.can_touch(patient, one) for one in board.hostiles(healer)):
        return board.options.dire_stabilize_mark
    return board.options.calm_stabilize_mark if board.outcome else board.options.hasty_stabilize_mark


def tending_roll(healer: Fighter, situational: int = 0) -> Roll:
    return skill_check(healer, "healing", situational, purpose="stabilize")


class StabilizeCheck(FighterStep, frozen=True, tag="tend"):
    """The Healing check that ends a Stabilize."""

    patient: str
    mark: int | None = None
    situational: int = 0

    def stakes_of(self, board: SteelAgeBoard, roll: Roll) -> str:
        mark = self.mark or stabilize_mark(board, board.fighters[self.who], board.fighters[self.patient])
        return f"{percent(chance_to_beat(board.fighters[self.who], roll, mark))} to succeed: it must beat {mark}."

    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        patient = board.fighters.get(self.patient)
        if not (fighter.is_up and patient and patient.life == "bleeding"):
            return
        mark = self.mark or stabilize_mark(board, fighter, patient)
        check = roll_against(board, table, fighter, tending_roll(fighter, self.situational), mark)
        fighter.ruled_mark = None
        if beats(check, mark):
            patient.life = "stable"
            text, tone = "{who} stops {whom}'s bleeding, beating CM {mark}.", "good"
        else:
            text, tone = "{who} can't stop {whom}'s bleeding at CM {mark}.", "miss"
        table.tell("SA-36", text, check, tone=tone, who=fighter, whom=patient, mark=mark)


def struggle_rolls(board: SteelAgeBoard, fighter: Fighter) -> tuple[Roll, Roll]:
    """SA-58, SA-59. Bonds that nobody holds roll bare dice."""
    effort = roll_for(fighter, "break_free", "Break free", (fighter.sheet.modifiers["prowess"],))
    causes = {cause.by: cause for cause in fighter.conditions["restrained"] if board.up(cause.by)}
    if not causes:
        return effort, Roll(GM, "hold", "The bonds", TWO_DICE)
    first = next(iter(causes.values()))
    sheet = board.fighters[first.by].sheet
    attribute = sheet.modifiers[sheet.attribute_for("unseen_craft") if first.working else "prowess"]
    helpers = Modifier("Further restrainers", len(causes) - 1, "SA-58")
    return effort, roll_for(board.fighters[first.by], "hold", "Hold", (attribute, helpers), fighter.id)


class Struggle(FighterStep, frozen=True, tag="struggle"):
    def apply(self, board: SteelAgeBoard, table: Table, fighter: Fighter) -> None:
        if not fighter.is_up or "restrained" not in fighter.conditions:
            return
        effort, hold = table.roll(*struggle_rolls(board, fighter))
        if holder := board.fighters.get(hold.roll.owner):
            hold = settled(holder, hold)
        effort, hold = after_rerolls(board, table, settled(fighter, effort), hold, outcome_of)
        if beats(effort, hold.total):
            table.tell("SA-58", "{who} breaks free.", effort, hold, tone="good", who=fighter)
            remove_condition(table, fighter, "restrained")
        else:
            table.tell("SA-58", "{who} struggles in vain.", effort, hold, tone="miss", who=fighter)
