"""Things as a page lists them."""

from contextlib import suppress
from typing import Any, NamedTuple

from rules.common.documents import InvalidDocument
from rules.common.entries import Entry
from rules.common.gear import Slot
from rules.common.things import Thing, Things, in_order
from rules.registry import AnySystem


class Listed(NamedTuple):
    thing: Thing
    entry: Entry | None
    wear: str
    slot: Slot | None = None
    """Where it is in use."""


def listed(system: AnySystem, thing: Thing, slot: Slot | None = None) -> Listed:
    kind, entry = next((kind for kind in system.entry_types if kind.kind == thing.kind), None), None
    # A foe from someone else's file may carry anything, which is then only a name.
    with suppress(InvalidDocument):
        entry = thing.entry_as(kind) if kind else None
    return Listed(thing, entry, system.gear.wear_in_words(thing), slot)


def list_things(system: AnySystem, things: Things) -> list[Listed]:
    return [listed(system, thing) for thing in in_order(things)]


def list_belongings(system: AnySystem, sheet: Any) -> list[Listed]:
    """What is in use, and then what is only carried."""
    in_use = [listed(system, thing, slot) for slot, thing in system.gear.in_use(sheet)]
    return in_use + list_things(system, getattr(sheet, "things", {}))
