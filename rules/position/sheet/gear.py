"""Where a Hero wields and wears things, and the condition that goes with a piece of armor (PO-12)."""

from typing import Any

from msgspec.structs import replace

from rules.common.gear import Slot, SystemGear
from rules.common.things import Thing, Wear
from rules.position.sheet.entries import CONDITIONS, Armor, Shield, Supply, Weapon
from rules.position.sheet.model import Sheet


class PositionGear(SystemGear[Sheet]):
    supply = Supply

    def wear_of(self, sheet: Sheet, slot: Slot, entry: Any) -> Wear:
        vitals = sheet.vitals
        if slot.kind is Armor and vitals.armor and vitals.armor != entry.condition:
            return {"condition": vitals.armor} if vitals.armor_id in ("", entry.id) else {}
        return {}

    def wear_path(self, slot: Slot) -> str:
        return "vitals.armor" if slot.kind is Armor else ""

    def after_putting_on(self, sheet: Sheet, slot: Slot, entry: Any, wear: Wear) -> Sheet:
        if slot.kind is not Armor:
            return sheet
        condition = wear["condition"] if wear.get("condition") in CONDITIONS else None
        return replace(sheet, vitals=replace(sheet.vitals, armor=condition, armor_id=entry.id if condition else ""))

    def wear_in_words(self, thing: Thing) -> str:
        return CONDITIONS.get(str(thing.wear.get("condition")), "")


GEAR = PositionGear(Slot("gear.weapon", Weapon), Slot.worn("gear.armor", Armor), Slot.shield("gear.shield", Shield))
