"""One row as an entry."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from files.spreadsheets import cells
from files.spreadsheets.columns import Column, columns_of
from files.spreadsheets.grids import Row
from files.spreadsheets.matching import Layout
from files.spreadsheets.outfitting import Outfitter
from rules.common.documents import Changes, Misfit, changed, plain, typed
from rules.common.entries import Entry, Foe
from rules.common.setup import Document
from rules.engine.errors import Malformed
from rules.registry import AnySystem


class RowReader:
    """After `entry`, `faults` and `remarks` say what was wrong and what was odd, by the column's place."""

    def __init__(self, layout: Layout, system: AnySystem, catalogue: Sequence[Entry]) -> None:
        self.layout, self.system, self.outfitter = layout, system, Outfitter(system, catalogue)
        self.places = {column.path: place for place, column in layout.columns.items()}
        named = {one.slot or one.path for one in layout.columns.values() if one.slot or one.field.kind == "entry"}
        self.slots = [column for path, column in columns_of(system, layout.kind).items() if path in named]
        entries = system.starters | {entry.id: entry for entry in catalogue}
        self.unsaid: Changes = {
            f"sheet.{path}": plain(entries[value[1:]]) if str(value).startswith("@") else value
            for path, value in (system.columns.unsaid if layout.kind is Foe else {}).items()
        }
        self.faults: list[tuple[int, str]] = []
        self.remarks: list[tuple[int, str]] = []
        self._values: dict[tuple[int, str], cells.Value] = {}

    def entry(self, row: Row, base: Document) -> Entry | None:
        """What the sheet has no column for stays as it is in `base`."""
        self.faults, self.remarks = [], []
        said, figures = self._said(row)
        for slot in self.slots if not self.faults else ():
            place = self.places.get(slot.path)
            with self._blaming(place):
                cell = "" if place is None else row.cell(place)
                said[slot.path] = self.outfitter.gear(slot, cell, figures.get(slot.path, {})) or None
        if self.faults:
            return None
        said = {path: self.unsaid.get(path) if value is None else value for path, value in said.items()}
        document = changed(base, said if "sheet" in base else self.unsaid | said)
        with self._blaming(None):
            if self.layout.kind is Foe:
                document["sheet"] = self.system.whole(document.get("sheet", {}))
            return typed(document, self.layout.kind)
        return None

    def _said(self, row: Row) -> tuple[Changes, dict[str, Document]]:
        """The entry's own fields, and the figures of each piece of gear."""
        said: Changes = {}
        figures: dict[str, Document] = {}
        for place, column in self.layout.columns.items():
            value = self._value(place, column, row.cell(place)) if column.field.kind != "entry" else None
            holder, dot, key = column.path.rpartition(".")
            values = value if isinstance(value, dict) else {key: value}
            if not column.slot:
                fresh = {holder + dot + name: one for name, one in values.items()}
                said |= {path: one for path, one in fresh.items() if one is not None or path not in said}
            elif value is not None:
                figures.setdefault(column.slot, {}).update(values)
        return said, figures

    def _value(self, place: int, column: Column, cell: str) -> Any:
        if (place, cell) not in self._values:
            with self._blaming(place):
                self._values[place, cell] = cells.value_of(cell, column.field, column.words)
        value, remark = self._values.get((place, cell), ("", ""))
        if value is None and column.title in self.system.columns.needed and self.layout.kind is Foe:
            remark = f"A blank is read as {column.field.default}."
        if remark:
            self.remarks.append((place, remark))
        return value

    @contextmanager
    def _blaming(self, place: int | None) -> Iterator[None]:
        """A fault of the entry as a whole is laid at the column that it names, or else at the name."""
        try:
            yield
        except Misfit as misfit:
            path = re.sub(r"\[.*", "", misfit.path)
            named = self.places.get(path, self.places.get(f"sheet.{path}", self.places["name"]))
            self.faults.append((named if place is None else place, f"{misfit.why[:1].upper()}{misfit.why[1:]}."))
        except Malformed as error:
            self.faults.append((self.places["name"] if place is None else place, str(error)))
