"""The shape of a round (MA-8 to MA-13, MA-37)."""

from msgspec.structs import replace

from rules.common.hiding import reveal_adjacent
from rules.common.refereeing.referee import begin_round, referee_of
from rules.engine.board import GM
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.steps import Question, Table
from rules.mastery.combat.board import FighterStep, Fray, FrayStep
from rules.mastery.combat.declarations import Declare, SideRoll
from rules.mastery.combat.dying import tick
from rules.mastery.combat.fighter import Fighter, Moment
from rules.mastery.combat.spell_loss import lose_spell
from rules.mastery.combat.turns import FireTrigger, NextTurn
from rules.mastery.sheet.terms import SPEEDS, Speed


def _wear_off(table: Table, me: Fighter) -> None:
    """MA-8, MA-33."""
    if me.impaired and not me.held:
        me.impaired -= 1
        table.tell("MA-8", "{who} is less Impaired." if me.impaired else "{who} is no longer Impaired.", who=me)
    if me.labels:
        lasting = [label for label in me.labels if label.held or label.tier != 1]
        me.labels = tuple(one if one.held or not one.tier else replace(one, tier=one.tier - 1) for one in lasting)


class Round(FrayStep, frozen=True, tag="round"):
    def run(self, board: Fray, table: Table) -> None:
        begin_round(board, table, "MA-9")
        board.phase, board.first, board.acting = "declare", None, ""
        for me in board.fighters.values():
            if board.round > 1 and me.life != "dead":
                _wear_off(table, me)
            me.now, me.ap = Moment(), me.max_ap
        reveal_adjacent(board, table)
        table.then(*_ROUND)


class Phase(FrayStep, frozen=True, tag="phase"):
    speed: Speed

    def run(self, board: Fray, table: Table) -> None:
        board.phase = self.speed
        table.then(NextTurn())


class DidItHappen(Question[Fray, Decision], frozen=True):
    who: str

    purpose = "trigger"
    answer_type = Decision

    def menu(self, board: Fray) -> Menu:
        me = board.fighters[self.who]
        text = f"{me.name} still holds {me.now.held} AP for “{me.declared.words or 'a trigger'}”."
        return yes_or_no("Did the trigger occur?", "MA-12", "Yes: act now", "No: the AP are lost", text)

    def suggest(self, board: Fray) -> Decision:
        return Decision(yes=False)


class LastCall(FighterStep, frozen=True, tag="last_call"):
    """So that a trigger isn't lost just because the table ran on past it."""

    def apply(self, board: Fray, table: Table, me: Fighter) -> None:
        if me.now.held and table.ask(DidItHappen(GM, me.id))[0].yes:
            FireTrigger(me.id).run(board, table)
        elif me.now.held:
            me.now.held = 0
            table.tell("MA-12", "The trigger of {who} never came.", tone="quiet", who=me)


class Lapse(FrayStep, frozen=True, tag="lapse"):
    def run(self, board: Fray, table: Table) -> None:
        if board.outcome is None:
            table.then(*[LastCall(me.id) for me in board.fighters.values() if me.now.held])


class EndRound(FrayStep, frozen=True, tag="end_round"):
    def run(self, board: Fray, table: Table) -> None:
        for me in board.fighters.values():
            if me.now.casting and board.outcome is None:
                lose_spell(table, me, "it wasn't cast")
            if me.is_dying and me.fell_in != board.round:
                tick(table, me)
        table.then(Decide())


class PlayOn(Question[Fray, Decision], frozen=True):
    purpose = "play_on"
    answer_type = Decision

    def menu(self, board: Fray) -> Menu:
        timers = ", ".join(f"{one.name} (timer {one.timer})" for one in board.dying)
        text = f"Dying: {timers}. Triage can also be given from a sheet, afterwards."
        return yes_or_no("The fight is decided", "MA-37", "Play another round", "End the fight", text)

    def suggest(self, board: Fray) -> Decision:
        return Decision(yes=any(one.side == "party" and one.life == "up" for one in board.fighters.values()))


class Decide(FrayStep, frozen=True, tag="decide"):
    def run(self, board: Fray, table: Table) -> None:
        outcome = board.outcome
        if outcome and not (outcome == "party" and board.dying and table.ask(PlayOn(GM))[0].yes):
            referee_of(board).close(board, table, outcome)
        else:
            table.then(Round())


_ROUND = (Declare(), SideRoll(), *map(Phase, SPEEDS), Lapse(), EndRound())
