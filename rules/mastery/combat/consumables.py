"""Items that are used up (MA-14)."""

from collections.abc import Sequence

from rules.common.consumables import UseStep
from rules.engine.rolls import Roll, Rolled
from rules.engine.steps import Table
from rules.mastery.combat.board import MasteryBoard
from rules.mastery.combat.fighter import Fighter
from rules.mastery.gm.harm import Heal, SetCondition
from rules.mastery.sheet.dice_ladder import STEP_OF_DIE, pool
from rules.mastery.sheet.entries import Item
from rules.mastery.sheet.gear import GEAR


class UseThing(UseStep[MasteryBoard, Fighter], frozen=True, tag="use_thing"):
    gear, rule = GEAR, "MA-14"

    @classmethod
    def need(cls, entry: Item, fighter: Fighter) -> int:
        lost = max(0, fighter.max_health - fighter.health) if entry.heals else 0
        return lost + (int(getattr(fighter, entry.cures)) if entry.cures else 0)

    def restore(self, board: MasteryBoard, table: Table, entry: Item, target: Fighter) -> Sequence[Rolled]:
        rolls = table.roll(Roll(self.who, "item", entry.name, pool(STEP_OF_DIE[entry.heals]))) if entry.heals else ()
        for rolled in rolls:
            Heal(target.id, rolled.total).restore(board, target)
        return rolls

    def finish(self, board: MasteryBoard, table: Table, entry: Item, target: Fighter) -> None:
        if entry.cures and getattr(target, entry.cures):
            SetCondition(target.id, entry.cures, tier=0).run(board, table)


def use_quick_item(me: Fighter, id: str, target: str) -> UseThing | None:
    """The use of the quick item with this id, if it is one that is used up."""
    key = next((thing.key for slot, thing in GEAR.in_use(me.sheet) if (slot.id, thing.entry_id) == ("quick", id)), "")
    return UseThing(me.id, key, target or me.id) if key in GEAR.consumables(me.sheet) else None
