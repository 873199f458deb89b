"""`steelage inspect`: say how a file would be read. It needs neither a database nor a data folder."""

import argparse
import json
from typing import Any

from files.maps import uvtt
from files.maps.picture_size import MAX_BYTES
from files.spreadsheets import column_mapping, entry_cells, file_types, import_preview
from files.spreadsheets.columns import titled_columns
from rules.common.documents import plain
from rules.common.entries import Entry, Foe
from rules.common.file_checks import check_size
from rules.engine.errors import Malformed, Refused
from rules.registry import SYSTEMS, AnySystem
from steelage.commands import inspect_text

MOST_TOLD = 20


def _figures(entry: Entry, mapping: column_mapping.ColumnMapping, system: AnySystem) -> dict[str, Any]:
    usual = titled_columns(system, system.columns.example) if isinstance(entry, Foe) else []
    figures = entry_cells.figures(entry, [*usual, *mapping.columns.values()], system)
    rest = {"sheet": plain(entry.sheet)} if isinstance(entry, Foe) else {"kind": entry.kind}
    return {title.lower().replace(" ", "_"): value for title, value in figures.items()} | rest


def _spreadsheet(file: bytes, system: AnySystem) -> tuple[dict[str, Any], list[import_preview.RefusedRow]]:
    mapping = column_mapping.guess(file_types.worksheets_in(file, system), system, catalogue=system.starter_entries())
    if doubts := list(column_mapping.open_questions(mapping, system)):
        raise Malformed(" ".join(doubts))
    read = import_preview.read(mapping, system, system.starter_entries(), system.starters)
    if not (read.found or read.refusals):
        raise Malformed(f"No row holds an entry. {' '.join(read.notes)}")
    parts = {part.kind: part for part in mapping.parts or [mapping]}
    entries = [(entry, _figures(entry, parts[type(entry)], system)) for _, entry, _ in read.found]
    return {
        "system": system.id,
        "foes": [figures for entry, figures in entries if isinstance(entry, Foe)],
        "gear": [figures for entry, figures in entries if not isinstance(entry, Foe)],
        "refused": [refusal._asdict() for refusal in read.refusals],
        "notes": read.notes,
        "unread_columns": [mapping.label(place) for place in mapping.unread],
    }, read.refusals


def run(options: argparse.Namespace) -> None:
    try:
        with options.file.open("rb") as opened:
            file = opened.read(MAX_BYTES + 1)
        check_size(max(len(file), options.file.stat().st_size), MAX_BYTES, "an import")
        name, system = options.file.name, SYSTEMS[options.system]
        if options.kind:
            read, refusals = inspect_text.READERS[options.kind](file), list[import_preview.RefusedRow]()
        elif uvtt.is_map(name, file):
            read, refusals = uvtt.describe(file, name), []
        else:
            read, refusals = _spreadsheet(file, system)
    except OSError as error:
        raise Refused(f"{options.file} can't be read: {error.strerror}.") from error
    except Refused as refusal:
        raise Refused(f"{options.file}: {refusal}") from refusal
    print(json.dumps(read, indent=1))
    if refusals:
        more = [f"And {len(refusals) - MOST_TOLD:,} more."] if len(refusals) > MOST_TOLD else []
        raise Refused("\n".join([f"{options.file}: {refusal}" for refusal in refusals[:MOST_TOLD]] + more))
