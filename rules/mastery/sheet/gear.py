"""Where a creature keeps things at hand, and the Durability that goes with armor and shields (MA-14, MA-42)."""

from typing import Any

from msgspec.structs import replace

from rules.common.gear import Slot, SystemGear
from rules.common.things import Thing, Wear, figure_in
from rules.mastery.sheet.entries import Armor, Item, Mount, Shield, Weapon
from rules.mastery.sheet.model import MAX_CARRIED, MAX_COUNT, Sheet

_WEAR = {"armor": "wear", "shield": "shield_wear"}
"""The vitals that hold the Durability lost, by slot."""


class MasteryGear(SystemGear[Sheet]):
    supply = Item

    def wear_of(self, sheet: Sheet, slot: Slot, entry: Any) -> Wear:
        lost = getattr(sheet.vitals, _WEAR[slot.id]) if slot.id in _WEAR else 0
        return {"lost": lost} if lost else {}

    def wear_path(self, slot: Slot) -> str:
        return f"vitals.{_WEAR[slot.id]}" if slot.id in _WEAR else ""

    def after_putting_on(self, sheet: Sheet, slot: Slot, entry: Any, wear: Wear) -> Sheet:
        if slot.id not in _WEAR:
            return sheet
        return replace(sheet, vitals=replace(sheet.vitals, **{_WEAR[slot.id]: figure_in(wear, "lost", MAX_COUNT)}))

    def wear_in_words(self, thing: Thing) -> str:
        entry, lost = thing.entry_as(Armor) or thing.entry_as(Shield), figure_in(thing.wear, "lost", MAX_COUNT)
        return f"Durability {max(0, entry.durability - lost)} of {entry.durability}" if entry and lost else ""

    def use_order(self, thing: Thing) -> tuple[str, dict[str, str]] | None:
        return super().use_order(thing) or (("aid", {"kind": "health"}) if _is_for_healers(thing) else None)

    def fits(self, sheet: Sheet, slot: Slot, thing: Thing) -> bool:
        weapon = thing.entry_as(Weapon) if slot.id == "second" else None
        return not (weapon and (weapon.hands == 2 or weapon.is_launcher))


def _is_for_healers(thing: Thing) -> bool:
    item = thing.entry_as(Item)
    return bool(item and item.for_healers)


def healing_supplies(sheet: Sheet) -> Thing | None:
    return next(filter(_is_for_healers, GEAR.everything(sheet)), None)


GEAR = MasteryGear(
    Slot("gear.weapon", Weapon, "Wield", "In hand", in_fight=False),
    Slot("gear.belt", Weapon, "Sheathe", "Sheathed or slung", "Pack", MAX_CARRIED),
    Slot("gear.second", Weapon, "Take in the off hand", "In the off hand", in_fight=False),
    Slot.shield("gear.shield", Shield),
    Slot.worn("gear.armor", Armor),
    Slot("gear.quick", Item, "Keep at hand", "Quick item", "Pack", MAX_CARRIED),
    Slot("gear.mount", Mount, "Saddle", "Saddled", "Unsaddle", in_fight=False),
)
