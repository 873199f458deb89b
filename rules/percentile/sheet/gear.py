"""Where a character keeps weapons at hand and wears armour (PC-22)."""

from rules.common.gear import Slot, SystemGear
from rules.common.things import Thing
from rules.percentile.sheet.entries import Armour, Supply, Weapon
from rules.percentile.sheet.model import MOST_IN_USE, Sheet


class PercentileGear(SystemGear[Sheet]):
    supply = Supply

    def fits(self, sheet: Sheet, slot: Slot, thing: Thing) -> bool:
        """Pieces of armour add up, so nobody wears two helmets. A second sword at hand would add nothing."""
        return all(entry.id != thing.entry_id for entry in slot.entries(sheet))


GEAR = PercentileGear(
    Slot("gear.weapons", Weapon, "Wield", "At hand", room=MOST_IN_USE),
    Slot.worn("gear.armour", Armour, MOST_IN_USE),
)
