"""The last chance at a Revival, offered out of turn before its Window closes or the fight does (LW-49)."""

from rules.common.battlefield import feet_between
from rules.common.moving.paths import path_toward
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.odds import percent
from rules.engine.steps import Question, Table
from rules.last_war.combat.board import FighterStep, LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.movement import walk, walkable_area
from rules.last_war.combat.revival import Revive, close_window_if_due, revival_chance, revival_objection


class AskToRevive(Question[LastWarBoard, Decision], frozen=True):
    dead: str

    purpose = "revive"
    answer_type = Decision

    def menu(self, board: LastWarBoard) -> Menu:
        dead = board.fighters[self.dead]
        text = (
            f"{percent(revival_chance(board, dead))} to return. Your Hope is spent either way, which leaves you Doomed."
        )
        warning = "" if board.outcome else "The Revival Window is about to close. "
        return yes_or_no(f"Call {dead.name} back?", "LW-50", "Spend my Hope", "Keep it", warning + text)

    def suggest(self, board: LastWarBoard) -> Decision:
        return Decision(yes=True)


class OfferRevival(FighterStep, frozen=True, tag="vigil"):
    """Asks allies to spend Hope on a Revival, one at a time, the healthiest first."""

    refused: tuple[str, ...] = ()

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        able = [ally for ally in board.allies(fighter) if not revival_objection(board, ally, fighter)]
        donor = max(
            (other for other in able if other.id not in self.refused), key=lambda other: other.resolve, default=None
        )
        if donor is None:
            if fighter.dead and not board.outcome:
                close_window_if_due(board, table, fighter)
        elif table.ask(AskToRevive(donor.id, fighter.id))[0].yes:
            table.then(Revive(donor.id, fighter.id))
        else:
            table.then(OfferRevival(fighter.id, (*self.refused, donor.id)))


def approach_body(board: LastWarBoard, table: Table, dead: Fighter) -> None:
    """After a won fight, puts out the flames on a body and has the allies with Hope Dash to it."""
    dead.conditions = [condition for condition in dead.conditions if condition.name != "burning"]
    for donor in board.allies(dead):
        if donor.has_usable_hope and not donor.is_helpless and feet_between(donor, dead) > board.options.hope_feet:
            donor.moved, donor.dashed = 0, True
            walk(board, table, donor, path_toward(walkable_area(board, donor), dead), dead.id)
