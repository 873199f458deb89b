"""Entries in the words of a spreadsheet: their cells, the templates, and the figures that were read."""

import csv
from collections.abc import Iterable
from io import StringIO
from typing import Any

from files.spreadsheets.columns import Column, columns_of
from files.spreadsheets.foe_gear import pieces_of
from rules.common.documents import plain, typed, value_at
from rules.common.entries import Entry, Foe
from rules.common.wording import in_words
from rules.registry import AnySystem


def _figure(document: dict[str, Any], column: Column, system: AnySystem) -> Any:
    held = value_at(document, column.slot or column.path)
    if not column.slot and column.field.kind != "entry":
        return column.field.default if held is None else held
    pieces = pieces_of(held)
    if column.slot:
        return pieces[0].get(column.key, column.field.default) if pieces else None
    piece = system.columns.pieces.get(column.path.removeprefix("sheet."))
    if piece and piece.bare and len(pieces) <= 1:
        return getattr(typed(pieces[0], system.entry_type(column.field.source)), piece.bare) if pieces else 0
    return ", ".join(one["name"] for one in pieces) or None


def figures(entry: Entry, columns: Iterable[Column], system: AnySystem) -> dict[str, Any]:
    """An entry's figures, by each column's title."""
    document = plain(entry)
    return {column.title: _figure(document, column, system) for column in columns}


def cell_of(document: dict[str, Any], column: Column, system: AnySystem) -> str:
    """What a spreadsheet must say for this entry to come of it."""
    if column.slot and (pieces := pieces_of(value_at(document, column.slot))):
        gear = typed(pieces[0], system.entry_type(_slot_kind(system, column.slot)))
        for word, meant in column.words.items():
            if isinstance(meant, dict) and all(getattr(gear, key) == value for key, value in meant.items()):
                return word
    if column.field.kind == "entry":
        names = [one["name"] for one in pieces_of(value_at(document, column.path))]
        piece = system.columns.pieces.get(column.path.removeprefix("sheet."))
        if not (piece and piece.bare and names == [piece.name]):
            return ", ".join(names)
    return in_words(_figure(document, column, system))


def _slot_kind(system: AnySystem, slot: str) -> str:
    return columns_of(system, Foe)[slot].field.source


def template(system: AnySystem, kind: type[Entry]) -> bytes:
    """A header and one row to write over. The byte-order mark tells Excel that it is UTF-8."""
    example = dict(system.columns.example)
    if kind is not Foe:
        starter = next(entry for entry in system.starter_entries() if entry.kind == kind.kind)
        example = figures(starter, columns_of(system, kind).values(), system) | {"Name": f"My {kind.noun}"}
    csv.writer(text := StringIO()).writerows([list(example), map(in_words, example.values())])
    return text.getvalue().encode("utf-8-sig")
