"""For upgrades that turn a system's own lists and counters into things, or bring new ones."""

from collections.abc import Iterable

from rules.common.documents import plain, typed
from rules.common.things import Thing, Wear, stacked
from rules.engine.upgrading import Json, Upgrade


def stored_thing(kind: str, entry: Json, count: int = 1, wear: Wear | None = None) -> Thing:
    """A thing made from a stored copy of an entry, which may have more upgrades to come."""
    return Thing(entry["name"], count, kind, dict(entry), wear=wear or {})


def add_things(sheet: Json, things: Iterable[Thing]) -> None:
    held = typed(sheet.get("things", {}), dict[str, Thing])
    sheet["things"] = plain(stacked([*held.values(), *things]))


def counter_becomes_things(sheet_type: type, field: str, kind: str, entry: Json) -> Upgrade:
    """For a number or a tick in a sheet's `gear` that stood for some of one entry."""

    def convert(sheet: Json) -> None:
        if field in sheet.get("gear", {}):
            count = int(sheet["gear"].pop(field) or 0)
            add_things(sheet, [stored_thing(kind, entry, count)] if count else [])

    return Upgrade(sheet_type, convert)


def new_starters(*ids: str) -> Upgrade:
    return Upgrade("", lambda stored: None, ids)
