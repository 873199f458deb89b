"""The shape of a round (LW-15), and the fight's end."""

from msgspec.structs import replace

from rules.common.refereeing.referee import begin_round, referee_of
from rules.engine.steps import Step, Table
from rules.last_war.combat.board import BoardStep, FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.holds_and_mounts import refresh_board, riders_of
from rules.last_war.combat.last_revival import OfferRevival, approach_body
from rules.last_war.combat.revival import close_window
from rules.last_war.combat.surprise import HidingContest
from rules.last_war.combat.turns import Turn
from rules.last_war.combat.upkeep import end_turn, join_fight, start_turn

PHASES = {"party": "The party", "foes": "The foes"}
TRAITS = {"unaware": "Unaware: starts Surprised"}


def opening_steps(board: LastWarBoard) -> list[Step[LastWarBoard]]:
    """The first steps of a fight.

    The party can be Surprised only if every foe is hidden, since otherwise the call for dice would give the hidden away
    (LW-19).
    """
    foes = [fighter for fighter in board.fighters.values() if fighter.side == "foes"]
    is_ambush = bool(foes) and all(enemy.is_hidden for enemy in foes)
    if is_ambush:
        return [JoinFight(), HidingContest(tuple(enemy.id for enemy in foes)), Round()]
    return [JoinFight(), Round()]


class JoinFight(BoardStep, frozen=True, tag="join"):
    def run(self, board: LastWarBoard, table: Table) -> None:
        board.phase = "party"
        for fighter in board.fighters.values():
            join_fight(board, table, fighter)


class Round(BoardStep, frozen=True, tag="round"):
    def run(self, board: LastWarBoard, table: Table) -> None:
        begin_round(board, table, "LW-15")
        for fighter in board.fighters.values():
            fighter.done = False
        if board.objects:
            board.objects = {id: replace(thing, driver="") for id, thing in board.objects.items()}
        refresh_board(board, table)
        table.then(NextTurn())


class NextTurn(BoardStep, frozen=True, tag="next_turn"):
    """Starts the next turn. The order is worked out each time, so that a newcomer or a change of seat counts."""

    def run(self, board: LastWarBoard, table: Table) -> None:
        board.turn = ""
        if board.outcome:
            table.then(OfferLastRevivals())
            return
        me = next(
            (other for other in board.turn_order() if not other.done and (other.revivable or not other.dead)), None
        )
        if me is None:
            table.then(Round())
            return
        board.phase = me.side
        if me.dead and board.round > me.died_in:
            table.then(OfferRevival(me.id))
        table.then(StartTurn(me.id), self)


class StartTurn(FighterStep, frozen=True, tag="start_turn"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if fighter.dead or fighter.out:
            fighter.done = True
            return
        board.turn = fighter.id
        for other in (fighter, *board.followers(fighter)):
            other.action = other.bonus = other is fighter
            other.moved, other.dashed, other.ordered, other.has_begun = 0, False, False, True
            other.done, other.skips_turn, other.is_handled = other.skips_turn, False, False
            start_turn(board, table, other)
        # A mount has no turn while it is ridden (LW-69).
        fighter.done |= bool(fighter.sheet.nature.capacity and riders_of(board, fighter))
        table.then(Turn(fighter.id), EndTurn(fighter.id))


class EndTurn(FighterStep, frozen=True, tag="end_turn"):
    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        fighter.done = True
        for other in (fighter, *board.followers(fighter)):
            end_turn(board, table, other)
        refresh_board(board, table)


class OfferLastRevivals(BoardStep, frozen=True, tag="aftermath"):
    """Keeps a won fight open until the party has had its chance at each Revival."""

    def run(self, board: LastWarBoard, table: Table) -> None:
        for dead in [fighter for fighter in board.fighters.values() if fighter.dead and fighter.revivable]:
            if board.outcome == dead.side:
                approach_body(board, table, dead)
                table.then(OfferRevival(dead.id))
        table.then(CheckOutcome())


class CheckOutcome(BoardStep, frozen=True, tag="verdict"):
    def run(self, board: LastWarBoard, table: Table) -> None:
        if not (outcome := board.outcome):
            table.then(NextTurn())
            return
        for fighter in board.fighters.values():
            if fighter.revivable and outcome != fighter.side:
                close_window(table, fighter)
        referee_of(board).close(board, table, outcome)
