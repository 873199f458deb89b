"""Where a Steel Age character wields and wears things. Nothing wears out."""

from rules.common.gear import Slot, SystemGear
from rules.steel_age.sheet.entries import Armour, Bow, Shield, Supply, Weapon
from rules.steel_age.sheet.model import Sheet


class SteelAgeGear(SystemGear[Sheet]):
    supply = Supply


GEAR = SteelAgeGear(
    Slot("gear.weapon", Weapon),
    Slot("gear.bow", Bow, "Ready", "Ready to shoot"),
    Slot.worn("gear.armour", Armour),
    Slot.shield("gear.shield", Shield),
)
