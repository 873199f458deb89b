"""The last chance at a Revival, offered out of turn before its Window closes or the fight does (LW-49)."""

from rules.common.battlefield import feet_between
from rules.common.moving.paths import path_toward
from rules.engine.menu import Decision, Menu, yes_or_no
from rules.engine.odds import percent
from rules.engine.steps import Question, Table
from rules.last_war.combat.board import FighterStep, War
from rules.last_war.combat.fighter import Fighter
from rules.last_war.combat.hope import NEARBY
from rules.last_war.combat.revival import Revive, reach_turn, revival_chance, revival_objection
from rules.last_war.combat.targeting import walkable_area
from rules.last_war.combat.turns import walk


class CallBack(Question[War, Decision], frozen=True):
    dead: str

    purpose = "revive"
    answer_type = Decision

    def menu(self, board: War) -> Menu:
        dead = board.fighters[self.dead]
        text = (
            f"{percent(revival_chance(board, dead))} to return. Your Hope is spent either way, which leaves you Doomed."
        )
        warning = "" if board.outcome else "The Revival Window is about to close. "
        return yes_or_no(f"Call {dead.name} back?", "LW-50", "Spend my Hope", "Keep it", warning + text)

    def suggest(self, board: War) -> Decision:
        return Decision(yes=True)


class Vigil(FighterStep, frozen=True, tag="vigil"):
    """Donors are asked one at a time, the halest first."""

    refused: tuple[str, ...] = ()

    def apply(self, board: War, table: Table, fighter: Fighter) -> None:
        able = [one for one in board.allies(fighter) if not revival_objection(board, one, fighter)]
        donor = max((one for one in able if one.id not in self.refused), key=lambda one: one.resolve, default=None)
        if donor is None:
            if fighter.dead and not board.outcome:
                reach_turn(board, table, fighter)
        elif table.ask(CallBack(donor.id, fighter.id))[0].yes:
            table.then(Revive(donor.id, fighter.id))
        else:
            table.then(Vigil(fighter.id, (*self.refused, donor.id)))


def gather_round(board: War, table: Table, dead: Fighter) -> None:
    """With the field won, the flames are put out, and those with Hope Dash to the body."""
    dead.conditions = [one for one in dead.conditions if one.name != "burning"]
    for donor in board.allies(dead):
        if donor.has_usable_hope and not donor.is_helpless and feet_between(donor, dead) > NEARBY:
            donor.moved, donor.dashed = 0, True
            walk(board, table, donor, path_toward(walkable_area(board, donor), dead), dead.id)
