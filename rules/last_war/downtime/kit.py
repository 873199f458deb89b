"""Changing the starting kit, which is open until the first departure (LW-11, LW-14)."""

from collections import Counter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.things import Thing
from rules.engine.errors import Illegal
from rules.engine.steps import Table
from rules.last_war.combat.board import LastWarBoard
from rules.last_war.combat.fighter import Fighter
from rules.last_war.downtime import goods, money
from rules.last_war.downtime.trade_step import TradeStep
from rules.last_war.sheet.career import GOLD
from rules.last_war.sheet.creation import is_open_to_a_newcomer, kit_cost, kit_of
from rules.last_war.sheet.items import Item


def returnable(board: LastWarBoard, fighter: Fighter) -> dict[str, Thing]:
    """What was paid for and is still as good as new. Loot and gifts are sold, not handed back."""
    kit, listed = kit_of(fighter.sheet), goods.surroundings_of(board).goods
    return {
        key: thing.counted(min(thing.count, kit[thing.entry_id]))
        for key, thing in goods.owned(fighter).items()
        if thing.entry_id in kit and thing.entry_id in listed and not thing.wear
    }


def on_offer(board: LastWarBoard, fighter: Fighter) -> dict[str, Item]:
    items = goods.catalogue(board)
    return {id: item for id, item in items.items() if not item.is_secret and is_open_to_a_newcomer(fighter.sheet, item)}


class ChangeKit(TradeStep, frozen=True, tag="change_kit"):
    returned: Annotated[str, Meta(title="Hand back", extra={"source": "kit"})] = ""
    taken: Annotated[str, Meta(title="Take", extra={"source": "kit_on_offer"})] = ""

    def _terms(self, board: LastWarBoard) -> tuple[Thing | None, Item | None, dict[str, int], int]:
        """What goes, what comes, the kit after that, and how much more it costs in Gold."""
        fighter = self.actor(board)
        if fighter.sheet.has_departed:
            raise Illegal(f"{fighter.name} has set out, and now buys and sells in shops.")
        if not (self.returned or self.taken):
            raise Illegal("Choose something to hand back, something to take, or both.")
        old, new = returnable(board, fighter).get(self.returned), on_offer(board, fighter).get(self.taken)
        if self.returned and not old:
            raise Illegal("Only starting kit that is as good as new can be handed back.")
        if self.taken and not new:
            raise Illegal("That isn't open to a new character.")
        before, items = kit_of(fighter.sheet), goods.catalogue(board)
        after = Counter(before) - Counter([old.entry_id] if old else []) + Counter([new.id] if new else [])

        def cost(kit: dict[str, int]) -> int:
            return kit_cost(fighter.sheet, [(items[id], count) for id, count in kit.items() if id in items])

        return old.counted(1) if old else None, new, dict(after), cost(after) - cost(before)

    def apply(self, board: LastWarBoard, table: Table, fighter: Fighter) -> None:
        old, new, kit, more = self._terms(board)
        money.require_funds(fighter, more * GOLD, "The change of kit")
        doings = [f"hands back {old.name}" if old else "", f"takes {new.name}" if new else ""]
        deed = f"{' and '.join(filter(None, doings))} before setting out"
        table.tell("LW-14", "{who} {deed}.", who=fighter, deed=deed)
        if old:
            goods.give_up(fighter, old, f"{fighter.name} {deed}")
        if new:
            goods.gain_in_hand(fighter, Thing.of(new), f"{fighter.name} {deed}")
        if more > 0:
            money.pay(table, fighter, more * GOLD, "The change of kit")
        else:
            money.receive(table, fighter, -more * GOLD, "The change of kit")
        fighter.revise(start=replace(fighter.sheet.start, kit=kit))
