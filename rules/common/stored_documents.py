"""How upgrades find a system's structs inside the fields that hold them as plain JSON."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.common.documents import Changes, changed, differences
from rules.common.entries import Entry
from rules.common.holdings.records import KINDS as RECORD_KINDS
from rules.engine.upgrading import Walk


def _upgrade_changes(changes: Changes, sheet_type: type, walk: Walk) -> None:
    """New values by path are upgraded as the part of a sheet that they make up."""
    removals = {path: None for path, value in changes.items() if value is None}
    bare, part = changed({}, dict.fromkeys(changes)), changed({}, changes)
    walk(bare, sheet_type)
    walk(part, sheet_type)
    if part != changed({}, changes):
        changes.clear()
        changes.update(differences(bare, part) | removals)


def contents_of(
    sheet_type: type, options_type: type, entry_types: Sequence[type[Entry]]
) -> dict[str, Callable[[Any, Walk], None]]:
    """By the name that a field gives to `holds`."""
    kinds = {kind.kind: kind for kind in entry_types}

    def walk_entries(entries: list[tuple[Any, Any]], walk: Walk) -> None:
        for kind, entry in entries:
            walk(entry, kinds.get(kind, Any))

    return {
        "sheet": lambda sheet, walk: walk(sheet, sheet_type),
        "changes to a sheet": lambda changes, walk: _upgrade_changes(changes, sheet_type, walk),
        "options": lambda options, walk: walk(options, options_type),
        "entry with its kind": lambda entry, walk: walk_entries([(entry.get("kind"), entry)], walk),
        "entry beside its kind": lambda one, walk: walk_entries([(one.get("kind"), one.get("entry"))], walk),
        "record beside its kind": lambda one, walk: walk(one.get("document"), RECORD_KINDS.get(one.get("kind"), Any)),
        "kind and entry": lambda pair, walk: walk_entries([pair], walk),
        "entries by kind": lambda held, walk: walk_entries([(kind, one) for kind in held for one in held[kind]], walk),
    }
