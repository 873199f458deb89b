"""Moving an item between a character's gear and their belongings (LW-13)."""

from typing import Annotated

from msgspec import Meta

from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.downtime import goods
from rules.last_war.downtime.trade_step import TradeStep


class Unpack(TradeStep, frozen=True, tag="unpack"):
    lot: Annotated[str, Meta(title="Item", extra={"source": "packed"})]

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if (item := goods.packed_items(board, fighter).get(self.lot)) is None:
            raise Illegal(f"That is no longer among {fighter.name}'s belongings.")
        table.tell("LW-13", "{who} unpacks {item}.", who=fighter, item=item.name)
        goods.remove_items(fighter, self.lot, 1, "Unpacked")
        goods.add_item(table, fighter, item, is_new=False)


class Stow(TradeStep, frozen=True, tag="stow"):
    slot: Annotated[str, Meta(title="Item", extra={"source": "in_hand"})]

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        if (item := goods.worn_or_held(fighter).get(self.slot)) is None:
            raise Illegal(f"{fighter.name} no longer has that in hand.")
        if all(carried.name.casefold() != item.name.casefold() for carried in goods.catalogue(board).values()):
            raise Illegal(f"{item.name} isn't in the catalogue, and so couldn't be unpacked again.")
        goods.stow(table, fighter, self.slot, "Stowed")
