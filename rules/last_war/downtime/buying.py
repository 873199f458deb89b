"""Buying from a settlement (HO-10)."""

from typing import Annotated

from msgspec import Meta

from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.downtime import goods, money
from rules.last_war.downtime.trade_step import Town, TradeStep, market_at, with_count
from rules.last_war.sheet.career import GOLD
from rules.last_war.sheet.dice_ladder import RARITIES


class Buy(TradeStep, frozen=True, tag="buy"):
    town: Town
    item: Annotated[str, Meta(extra={"source": "on_sale"})]
    count: Annotated[int, Meta(title="How many", ge=1, le=goods.MOST_AT_ONCE)] = 1

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        town, item = market_at(board, self.town), goods.catalogue_item(board, self.item)
        if item.tier > town.stock_tier:
            stock = f"nothing above {RARITIES[town.stock_tier - 1]}" if town.stock_tier else "nothing on sale"
            raise Illegal(f"{item.name} is {RARITIES[item.tier - 1]}, and {town.name} has {stock}.")
        what = with_count(self.count, item.name)
        table.tell("HO-10", "{who} buys {what} in {town}.", who=fighter, what=what, town=town.name)
        money.pay(table, fighter, item.price * self.count * GOLD, f"Buying {what}")
        goods.gain_item(table, fighter, item, self.count, f"Buying {what}")
