"""Changing a sheet from inside a fight."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.common.battlefield import Battlefield
from rules.common.descriptions import Description
from rules.common.documents import Changes, changed, plain, typed
from rules.common.entries import Price
from rules.common.fields import bounds_for_characters
from rules.common.moving.walkable import has_room, resize
from rules.common.orders import Who
from rules.common.refereeing.referee import SharedStep, referee_of
from rules.common.setup import Size
from rules.engine.errors import Illegal
from rules.engine.events import SECRET
from rules.engine.steps import Table
from rules.engine.upgrading import holds


class EditSheet(SharedStep, frozen=True, tag="amend"):
    who: str
    changes: Annotated[Changes, holds("changes to a sheet")]
    is_of_own_form: bool = False
    """Whether it was made on a character's sheet, which never shows a passing form."""

    def run(self, board: Battlefield[Any], table: Table) -> None:
        if not (fighter := board.fighters.get(self.who) or board.departed.get(self.who)):
            return
        sheet, changes = fighter.current_sheet(), self.changes
        if self.is_of_own_form and (own := fighter.own_form):
            edited = plain(typed(changed(own.sheet | {"things": plain(sheet.things)}, changes), type(sheet)))
            fighter.own_form, changes = replace(own, sheet=edited), {"things": edited["things"]}
        referee_of(board).replace_sheet(board, table, fighter, typed(changed(plain(sheet), changes), type(sheet)))


class EditFoe(SharedStep, frozen=True, tag="edit_foe"):
    """All that its stat block can change, besides its sheet."""

    who: str
    description: Description
    emblem: str
    size: Size
    purse: Price

    def run(self, board: Battlefield[Any], table: Table) -> None:
        if fighter := board.fighters.get(self.who):
            if self.size > fighter.size and not has_room(board, fighter, self.size):
                raise Illegal(f"There is no room for {fighter.name} at that size.")
            fighter.description, fighter.emblem, fighter.purse = self.description, self.emblem, self.purse
            table.tell("", "The GM edits {who}'s stat block.", tone=SECRET, who=fighter)
            if fighter.size != self.size:
                resize(board, fighter, self.size)
                referee_of(board).after_move(board, table)


class SetFigure(SharedStep, frozen=True, tag="figure"):
    who: Who
    figure: Annotated[str, Meta(extra={"source": "figure"})]
    value: Annotated[int, Meta(ge=0, le=999)] = 0

    def run(self, board: Battlefield[Any], table: Table) -> None:
        fighter = board.fighters.get(self.who)
        bounds = fighter and fighter.side == "party" and bounds_for_characters(type(fighter.sheet), self.figure)
        if bounds and not bounds[0] <= self.value <= bounds[1]:
            raise Illegal(f"For a character, that figure is from {bounds[0]} to {bounds[1]}.")
        EditSheet(self.who, referee_of(board).changes_for_figure(self.figure, self.value)).run(board, table)
