"""The shape of a round (MA-8 to MA-13, MA-37)."""

from msgspec.structs import replace

from rules.common.hiding import reveal_adjacent
from rules.common.refereeing.referee import begin_round, referee_of
from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table
from rules.mastery.combat.board import BoardStep, FighterStep, MasteryBoard
from rules.mastery.combat.bonuses import refresh_ap
from rules.mastery.combat.declarations import Declare, SideRoll
from rules.mastery.combat.dying import tick_dying_timer
from rules.mastery.combat.fighter import Fighter, RoundState
from rules.mastery.combat.spell_loss import lose_spell
from rules.mastery.combat.turns import FireTrigger, NextTurn
from rules.mastery.sheet.terms import SPEEDS, Speed


def _reduce_conditions(table: Table, me: Fighter) -> None:
    """Lowers each tiered condition by one, unless it is held (MA-8, MA-33)."""
    if me.impaired and not (me.held or me.is_timed("impaired")):
        me.impaired -= 1
        table.tell("MA-8", "{who} is less Impaired." if me.impaired else "{who} is no longer Impaired.", who=me)
    if me.labels:
        lasting = [label for label in me.labels if label.held or label.tier != 1]
        me.labels = tuple(
            label if label.held or not label.tier else replace(label, tier=label.tier - 1) for label in lasting
        )


class Round(BoardStep, frozen=True, tag="round"):
    def run(self, board: MasteryBoard, table: Table) -> None:
        begin_round(board, table, "MA-9")
        board.phase, board.first, board.acting = "declare", None, ""
        for me in board.fighters.values():
            if (me.impaired or me.labels) and board.round > 1 and me.life != "dead":
                _reduce_conditions(table, me)
            me.now = RoundState()
            me.ap = me.max_ap
            if me.active or me.sheet.passives:
                refresh_ap(me)
        reveal_adjacent(board, table)
        table.then(*_ROUND)


class Phase(BoardStep, frozen=True, tag="phase"):
    speed: Speed

    def run(self, board: MasteryBoard, table: Table) -> None:
        board.phase = self.speed
        table.then(NextTurn())


class AskIfTriggered(Question[MasteryBoard, Decision], frozen=True):
    who: str

    purpose = "trigger"
    answer_type = Decision

    def menu(self, board: MasteryBoard) -> Menu:
        me = board.fighters[self.who]
        text = f"{me.name} still holds {me.now.held} AP for “{me.declared.words or 'a trigger'}”."
        return yes_or_no("Did the trigger occur?", "MA-12", "Yes: act now", "No: the AP are lost", text)

    def suggest(self, board: MasteryBoard) -> Decision:
        return Decision(yes=False)


class CheckTrigger(FighterStep, frozen=True, tag="last_call"):
    """Asks the GM about an unused trigger, so that it isn't lost just because play ran past it."""

    def apply(self, board: MasteryBoard, table: Table, me: Fighter) -> None:
        if me.now.held and table.ask(AskIfTriggered(GM, me.id))[0].yes:
            FireTrigger(me.id).run(board, table)
        elif me.now.held:
            me.now.held = 0
            table.tell("MA-12", "{who}'s trigger never came.", tone="quiet", who=me)


class CheckTriggers(BoardStep, frozen=True, tag="lapse"):
    def run(self, board: MasteryBoard, table: Table) -> None:
        if board.outcome is None:
            table.then(*[CheckTrigger(me.id) for me in board.fighters.values() if me.now.held])


class EndRound(BoardStep, frozen=True, tag="end_round"):
    def run(self, board: MasteryBoard, table: Table) -> None:
        for me in board.fighters.values():
            if me.now.casting and board.outcome is None:
                lose_spell(table, me, "it wasn't cast")
            if me.is_dying and me.fell_in != board.round and not me.has_fled:
                tick_dying_timer(board, table, me)
        table.then(CheckOutcome())


class AskToPlayOn(Question[MasteryBoard, Decision], frozen=True):
    purpose = "play_on"
    answer_type = Decision

    def menu(self, board: MasteryBoard) -> Menu:
        timers = ", ".join(f"{fighter.name} (timer {fighter.timer})" for fighter in board.dying)
        text = f"Dying: {timers}. Triage can also be given from a sheet, afterwards."
        return yes_or_no("The fight is decided", "MA-37", "Play another round", "End the fight", text)

    def suggest(self, board: MasteryBoard) -> Decision:
        return Decision(
            yes=any(fighter.side == "party" and fighter.life == "up" for fighter in board.fighters.values())
        )


class CheckOutcome(BoardStep, frozen=True, tag="decide"):
    def run(self, board: MasteryBoard, table: Table) -> None:
        outcome = board.outcome
        if outcome and not (outcome == "party" and board.dying and table.ask(AskToPlayOn(GM))[0].yes):
            referee_of(board).close(board, table, outcome)
        else:
            table.then(Round())


_ROUND = (Declare(), SideRoll(), *map(Phase, SPEEDS), CheckTriggers(), EndRound())
