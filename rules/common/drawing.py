"""Taking a carried thing in hand during a fight. Each system charges its own cost for it."""

from collections.abc import Iterator
from typing import Any

from rules.common.combat import Arena, Combatant
from rules.common.gear import Slot, SystemGear
from rules.common.things import Thing, in_order
from rules.engine.menu import Choice, Fragment, Option
from rules.engine.steps import Table


def slots_for(gear: SystemGear[Any], me: Combatant, thing: Thing) -> list[Slot]:
    """There are none in a passing form, which would take with it whatever it held."""
    return [] if me.own_form else [slot for slot in gear.ways_to_use(me.sheet, thing) if slot.in_fight]


def draw_objection(gear: SystemGear[Any], me: Combatant, key: str, slot_id: str) -> str | None:
    if not (thing := me.sheet.things.get(key)):
        return "That is no longer carried."
    if slot_id not in [slot.id for slot in slots_for(gear, me, thing)]:
        return f"{thing.name} can't be readied now."
    return None


def draw_options(gear: SystemGear[Any], me: Combatant, label: str, sets: Fragment, cost: str) -> Iterator[Option]:
    """One option that leads to all that could be drawn, each of which adds `thing` and `slot` to `sets`."""
    if me.sheet.things and (found := list(_drawable(gear, me))):
        yield Option(label, sets, cost, then=Choice("What", found))


def _drawable(gear: SystemGear[Any], me: Combatant) -> Iterator[Option]:
    for thing in in_order(me.sheet.things):
        for place, slot in enumerate(slots_for(gear, me, thing)):
            entry, held = thing.entry_as(slot.kind), slot.entries(me.sheet)
            swap = f"in place of {held[0].name}" if held and slot.room == 1 else ""
            hint = " · ".join(filter(None, [entry.summary if entry else "", gear.wear_in_words(thing), swap]))
            label = f"{thing.name} ({slot.state.lower()})" if place else thing.name
            yield Option(label, {"thing": thing.key, "slot": slot.id}, hint)


def draw(gear: SystemGear[Any], board: Arena, table: Table, rule: str, me: Combatant, key: str, slot_id: str) -> None:
    slot, name = gear.slots[slot_id], me.sheet.things[key].name
    held = slot.entries(me.sheet) if slot.room == 1 else ()
    me.take_sheet(gear.put_on(me.current_sheet(), key, slot_id), board.round)
    text = "{who} stows {old}, and readies {new}." if held else "{who} readies {new}."
    table.tell(rule, text, who=me, old=held[0].name if held else "", new=name)
