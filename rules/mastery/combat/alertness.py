"""Danger Sense and the Watchman, which come before Startle (MA-53)."""

from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.rolls import Modifier, Sum
from rules.engine.steps import Question, Table
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.bonuses import RollAgainstDc
from rules.mastery.combat.fighter import Fighter
from rules.mastery.combat.rolls import ForcedTrial, trial_roll

_SENSING = ForcedTrial("MA-53", "{who} senses the danger in time.", "{who} senses nothing.")
_WATCHING = ForcedTrial("MA-53", "{who}, on watch, gives warning.", "{who}, on watch, sees nothing.")


def alertness_roll(me: Fighter) -> RollAgainstDc:
    steps = me.sheet.tiers.perception, me.sheet.mastery("alertness")
    return trial_roll(me, "alertness", "Alertness trial", steps, about=("perception", "alertness"))


def _dc(value: int) -> Sum:
    return Sum(GM, "DC", (Modifier("Startle", value, "MA-7"),), private=True)


def senses_danger(board: MasteryBoard, table: Table, me: Fighter, dc: int) -> bool:
    return _SENSING.attempt(board, table, me, alertness_roll(me), _dc(dc))


def gives_warning(board: MasteryBoard, table: Table, me: Fighter, dc: int) -> bool:
    return _WATCHING.attempt(board, table, me, alertness_roll(me), _dc(dc))


class AskIfWarnedInTime(Question[MasteryBoard, Decision], frozen=True):
    purpose = "warning"
    answer_type = Decision

    def menu(self, board: MasteryBoard) -> Menu:
        yes, no = "Time to get ready: nobody is Startled", "Only a moment: each tries Alertness"
        return yes_or_no("What does the warning give?", "MA-53", yes, no)

    def suggest(self, board: MasteryBoard) -> Decision:
        return Decision(yes=False)
