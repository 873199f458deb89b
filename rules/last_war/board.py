"""The field of a fight, and the board on which a procedure runs."""

from typing import Literal

from msgspec import Struct

from rules.common.battlefield import Battlefield, identity
from rules.common.documents import typed
from rules.common.setup import Entrant
from rules.engine.steps import Step, Table
from rules.last_war.fighter import Fighter
from rules.last_war.sheet import Sheet


class Moment(Struct, frozen=True, forbid_unknown_fields=True):
    """Someone at the brink, for every screen to show."""

    who: str
    stage: Literal["doomed", "choosing", "testing", "spent", "survived", "dead", "reviving", "revived"]
    tn: int = 0


class War(Battlefield[Fighter], kw_only=True):
    moment: Moment | None = None
    """It stands until the next turn starts."""

    def enlist(self, entrant: Entrant) -> Fighter:
        fighter = Fighter(**identity(entrant), sheet=typed(entrant.sheet, Sheet))
        fighter.take_sheet(fighter.sheet, self.round)
        return fighter


class WarStep(Step[War], frozen=True):
    pass


class UnitStep(WarStep, frozen=True):
    """A step about one unit, skipped if it has left the board."""

    who: str

    def run(self, board: War, table: Table) -> None:
        if fighter := board.fighters.get(self.who):
            self.befall(board, table, fighter)

    def befall(self, board: War, table: Table, fighter: Fighter) -> None:
        raise NotImplementedError
