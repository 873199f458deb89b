"""Where a character wields and wears things, and the strikes that go with each (LW-13, LW-70)."""

from typing import Any

from msgspec.structs import replace

from rules.common.gear import Slot, SystemGear
from rules.common.things import Thing, Wear
from rules.last_war.sheet.items import Armor, Focus, Shield, Supply, Vehicle, Weapon, item_of, strikes_in
from rules.last_war.sheet.model import Sheet


class LastWarGear(SystemGear[Sheet]):
    supply = Supply

    def wear_of(self, sheet: Sheet, slot: Slot, entry: Any) -> Wear:
        strikes = sheet.vitals.strikes.get(entry.id, 0)
        return {"strikes": strikes} if strikes > 0 else {}

    def wear_path(self, slot: Slot) -> str:
        return "vitals.strikes"

    def after_putting_on(self, sheet: Sheet, slot: Slot, entry: Any, wear: Wear) -> Sheet:
        sheet = with_strikes(sheet, entry.id, strikes_in(wear))
        if slot.kind is Focus and sheet.has_departed:
            return replace(sheet, vitals=replace(sheet.vitals, attuned=False))
        return sheet

    def after_taking_off(self, sheet: Sheet, slot: Slot, entry: Any) -> Sheet:
        has_twin = any(item.id == entry.id for item in sheet.gear.in_slots)
        return sheet if has_twin else with_strikes(sheet, entry.id, 0)

    def wear_in_words(self, thing: Thing) -> str:
        item, strikes = item_of(thing), strikes_in(thing.wear)
        if not (item and strikes):
            return ""
        unit = "marks" if isinstance(item, Vehicle) else "strikes"
        return "Broken" if strikes >= item.breaks_at else f"{strikes} of {item.breaks_at} {unit}"

    def fits(self, sheet: Sheet, slot: Slot, thing: Thing) -> bool:
        """Strikes are kept by an item's id, so two of one weapon are never in hand together."""
        other = {"weapon": sheet.gear.sidearm, "sidearm": sheet.gear.weapon}.get(slot.id)
        return not (other and other.id == thing.entry_id)

    def use_order(self, thing: Thing) -> tuple[str, dict[str, str]] | None:
        """A supply is one more feat, and so is used as a spell is."""
        supply = thing.entry_as(Supply)
        is_usable = supply and supply.is_consumable and strikes_in(thing.wear) < supply.tier
        return ("use", {"what": f"{thing.kind}-{thing.entry_id}"}) if is_usable else None


def with_strikes(sheet: Sheet, id: str, count: int) -> Sheet:
    strikes = {other: held for other, held in (sheet.vitals.strikes | {id: count}).items() if held}
    return replace(sheet, vitals=replace(sheet.vitals, strikes=strikes))


GEAR = LastWarGear(
    Slot("gear.weapon", Weapon),
    Slot("gear.sidearm", Weapon, "Wield as a second weapon", "Second weapon"),
    Slot.worn("gear.armor", Armor),
    Slot.shield("gear.shield", Shield),
    Slot("gear.focus", Focus, "Hold", "Held"),
)
