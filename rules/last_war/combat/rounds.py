"""The shape of a round (LW-15), and the fight's end."""

from rules.common.refereeing.referee import begin_round, referee_of
from rules.engine.steps import Step, Table
from rules.last_war.combat.actions import riders_of
from rules.last_war.combat.board import FighterStep, War, WarStep
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import settle
from rules.last_war.combat.last_revival import Vigil, gather_round
from rules.last_war.combat.revival import close_window
from rules.last_war.combat.surprise import Lurk
from rules.last_war.combat.turns import Turn
from rules.last_war.combat.upkeep import end_turn, join_fight, start_turn

PHASES = {"party": "The party", "foes": "The foes"}
TRAITS = {"unaware": "Unaware: starts Surprised"}


def opening(board: War) -> list[Step[War]]:
    """LW-19: with every foe hidden, the party may be Surprised. Otherwise a call for dice would betray the hidden."""
    foes = [one for one in board.fighters.values() if one.side == "foes"]
    is_ambush = bool(foes) and all(one.is_hidden for one in foes)
    return [Join(), *[Lurk(tuple(one.id for one in foes))] * is_ambush, Round()]


class Join(WarStep, frozen=True, tag="join"):
    def run(self, board: War, table: Table) -> None:
        board.phase = "party"
        for fighter in board.fighters.values():
            join_fight(board, table, fighter)


class Round(WarStep, frozen=True, tag="round"):
    def run(self, board: War, table: Table) -> None:
        begin_round(board, table, "LW-15")
        for fighter in board.fighters.values():
            fighter.done = False
        settle(board, table)
        table.then(NextTurn())


class NextTurn(WarStep, frozen=True, tag="next_turn"):
    """The order is looked at afresh each time, so that a newcomer or a new seat has its place in it."""

    def run(self, board: War, table: Table) -> None:
        board.turn = ""
        if board.outcome:
            table.then(Aftermath())
            return
        me = next((one for one in board.in_order() if not one.done and (one.revivable or not one.dead)), None)
        if me is None:
            table.then(Round())
            return
        board.phase = me.side
        if me.dead and board.round > me.died_in:
            table.then(Vigil(me.id))
        table.then(StartTurn(me.id), self)


def _team(board: War, me: Fighter) -> list[Fighter]:
    beast = board.companion(me)
    return [me, beast] if beast else [me]


class StartTurn(FighterStep, frozen=True, tag="start_turn"):
    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        if fighter.dead:
            fighter.done = True
            return
        board.turn = fighter.id
        for one in _team(board, fighter):
            one.action = one.bonus = one is fighter
            one.moved, one.dashed, one.ordered, one.has_begun = 0, False, False, True
            one.done, one.skips_turn = one.skips_turn, False
            start_turn(board, table, one)
        # LW-69: a mount has no turn while it is ridden.
        fighter.done |= bool(fighter.sheet.nature.capacity and riders_of(board, fighter))
        table.then(Turn(fighter.id), EndTurn(fighter.id))


class EndTurn(FighterStep, frozen=True, tag="end_turn"):
    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        fighter.done = True
        for one in _team(board, fighter):
            end_turn(table, one)
        settle(board, table)


class Aftermath(WarStep, frozen=True, tag="aftermath"):
    """A won fight stays open until the party has had its chance at each Revival."""

    def run(self, board: War, table: Table) -> None:
        for dead in [one for one in board.fighters.values() if one.dead and one.revivable]:
            if board.outcome == dead.side:
                gather_round(board, table, dead)
                table.then(Vigil(dead.id))
        table.then(Verdict())


class Verdict(WarStep, frozen=True, tag="verdict"):
    def run(self, board: War, table: Table) -> None:
        if not (outcome := board.outcome):
            table.then(NextTurn())
            return
        for fighter in board.fighters.values():
            if fighter.revivable and outcome != fighter.side:
                close_window(table, fighter)
        referee_of(board).close(board, table, outcome)
