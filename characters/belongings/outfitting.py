"""Gear that costs nothing: a new character's kit, and what is chosen from a sheet's drop-downs."""

from typing import Any

from campaigns.models import Campaign
from characters import editing
from characters.models import Character
from rules.common.documents import Changes, differences, plain
from rules.common.entries import Carriable
from rules.common.gear import Slot, SystemGear
from rules.common.things import in_order


def kit_problem(campaign: Campaign, sheet: Any) -> str:
    """Kit can be sold, so without a limit a new character could bring any amount of coin."""
    allowance = campaign.system.economy.kit_allowance
    worth = sum(thing.unit_price * thing.count for thing in campaign.system.gear.everything(sheet))
    if allowance is None or campaign.free_gear or worth <= allowance:
        return ""
    return f"This gear is worth {worth:,} {campaign.currency}, and a new character brings at most {allowance:,}."


def with_stowing(character: Character, changes: Changes) -> Changes:
    """A form's changes, with whatever leaves a slot stowed, and whatever enters one drawn if it is carried."""
    system, sheet = character.campaign.system, character.sheet
    gear = system.gear
    slots = {f"sheet.{slot.path}": slot for slot in gear.slots.values() if f"sheet.{slot.path}" in changes}
    if character.stage or not slots:
        return changes
    edited = system.sheet(editing.with_changes(character, changes)["sheet"])
    for slot, thing in gear.in_use(sheet):
        if thing.entry_id not in {entry.id for entry in slot.entries(edited)}:
            for _ in range(thing.count):
                sheet = gear.take_off(sheet, slot.id, thing.key)
    for slot in slots.values():
        sheet = _filled(gear, sheet, slot, slot.entries(edited))
    others = {path: value for path, value in changes.items() if path not in slots}
    return differences(plain(character.sheet), plain(sheet), "sheet.") | others


def _filled(gear: SystemGear[Any], sheet: Any, slot: Slot, chosen: tuple[Carriable, ...]) -> Any:
    order = [entry.id for entry in chosen]
    sheet = slot.filled(sheet, [entry for entry in slot.entries(sheet) if entry.id in order])
    for entry in chosen:
        if any(held.id == entry.id for held in slot.entries(sheet)):
            continue
        carried = next((thing for thing in in_order(sheet.things) if thing.entry_id == entry.id), None)
        if carried and slot in gear.ways_to_use(sheet, carried):
            sheet = gear.put_on(sheet, carried.key, slot.id)
        else:
            sheet = slot.filled(sheet, [*slot.entries(sheet), entry])
    return slot.filled(sheet, sorted(slot.entries(sheet), key=lambda entry: order.index(entry.id)))
