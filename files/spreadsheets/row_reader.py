"""Reading one row as a catalogue entry."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from files.spreadsheets import cells
from files.spreadsheets.column_mapping import ColumnMapping
from files.spreadsheets.columns import Column, by_heading, columns_of, readable_columns, titled_columns
from files.spreadsheets.effect_columns import PREFIX, effect_columns_of, with_effects
from files.spreadsheets.entry_cells import cell_of
from files.spreadsheets.foe_gear import FoeGearReader
from files.spreadsheets.worksheets import WorksheetRow, folded
from rules.common.documents import Changes, InvalidDocument, changed, plain, typed, value_at
from rules.common.entries import Creature, Entry, Foe
from rules.common.setup import Document
from rules.common.wording import capitalized
from rules.engine.errors import Malformed
from rules.registry import AnySystem


class RowReader:
    """Reads rows. After `entry`, `faults` and `remarks` say what was wrong and what was odd, by column."""

    def __init__(self, mapping: ColumnMapping, system: AnySystem, catalogue: Sequence[Entry]) -> None:
        self.mapping, self.system, self.gear_reader = mapping, system, FoeGearReader(system, catalogue)
        self.places = {column.path: place for place, column in mapping.columns.items()}
        named = {one.slot or one.path for one in mapping.columns.values() if one.slot or one.field.kind == "entry"}
        self.slots = [column for path, column in columns_of(system, mapping.kind).items() if path in named]
        entries = system.starters | {entry.id: entry for entry in catalogue}
        self.unsaid: Changes = {
            f"sheet.{path}": plain(entries[value[1:]]) if str(value).startswith("@") else value
            for path, value in (system.columns.unsaid if mapping.kind is Foe else {}).items()
        }
        self.effect_columns = {place: column for place, column in mapping.columns.items() if column.is_effect}
        # A whole catalogue's mapping leaves out the columns that are empty, so its header is asked too.
        headed = [by_heading(system, mapping.kind).get(folded(cell)) for cell in mapping.header.cells]
        present = {one.path for one in (*headed, *self.effect_columns.values()) if one}
        self.has_all_effects = all(
            path in present for path, one in readable_columns(system, mapping.kind).items() if one.is_effect
        )
        self.needed = titled_columns(system, system.columns.needed)
        self.faults: list[tuple[int, str]] = []
        self.remarks: list[tuple[int, str]] = []
        self._is_fresh = True
        self._values: dict[tuple[int, str], cells.CellValue] = {}

    def entry(self, row: WorksheetRow, base: Document, is_fresh: bool) -> Entry | None:
        """A row's entry.

        What the sheet has no column for stays as it is in `base`, which for a fresh entry is next to nothing.
        """
        self.faults, self.remarks, self._is_fresh = [], [], is_fresh
        said, figures = self._said(row, base)
        for slot in self.slots:
            place = self.places.get(slot.path)
            with self._blaming(place):
                cells.check_computed(cell := "" if place is None else row.cell(place))
                is_kept = place is None or self._says_the_same(cell, base, slot)
                if not self.faults and (slot.path in figures or not is_kept):
                    held, name = value_at(base, slot.path), None if is_kept else cells.unescape_formula(cell)
                    said[slot.path] = self.gear_reader.gear(slot, name, figures.get(slot.path, {}), held)
        effects = {
            one.path.removeprefix(PREFIX): self._value(at, one, row.cell(at)) for at, one in self.effect_columns.items()
        }
        if self.faults:
            return None
        said = {path: self.unsaid.get(path) if value is None else value for path, value in said.items()}
        document = changed(base, self.unsaid | said if is_fresh else said)
        if effects:
            with self._blaming(next(iter(self.effect_columns))):
                document = self._with_effects(document, effects)
            if self.faults:
                return None
        with self._blaming(None):
            if issubclass(self.mapping.kind, Creature):
                document["sheet"] = self.system.full_sheet(document.get("sheet", {}))
            entry = typed(document, self.mapping.kind)
            self._remark_on_blanks(row, document)
            return entry
        return None

    def _with_effects(self, document: Document, values: Changes) -> Document:
        columns = effect_columns_of(self.system, self.mapping.kind)
        assert columns
        if issubclass(self.mapping.kind, Creature):
            return document | {"sheet": with_effects(document.get("sheet", {}), columns, values, self.has_all_effects)}
        return with_effects(document, columns, values, self.has_all_effects)

    def _says_the_same(self, cell: str, base: Document, column: Column) -> bool:
        """Whether a cell says what the entry holds already.

        Then it is left alone, since a cell can't hold everything exactly, and the gear may be the foe's own.
        """
        if self._is_fresh:
            return False
        written = cell_of(base, column, self.system).replace("\r\n", "\n").strip()
        return cells.unescape_formula(cell) == cells.unescape_formula(written)

    def _said(self, row: WorksheetRow, base: Document) -> tuple[Changes, dict[str, Document]]:
        """The entry's own fields, and the figures of each piece of gear."""
        said: Changes = {}
        figures: dict[str, Document] = {}
        for place, column in self.mapping.columns.items():
            cell = row.cell(place)
            if column.field.kind == "entry" or column.is_effect:
                continue
            if self._says_the_same(cell, base, column) and self._is_kept(row, base, column):
                continue
            values = column.values(self._value(place, column, cell))
            if column.slot:
                figures.setdefault(column.slot, {}).update(values)
                continue
            for key, value in values.items():
                path = column.path.removesuffix(column.key) + key
                is_overruled = key != column.key and self._has_own_cell(row, path, value)
                if not is_overruled and (value is not None or path not in said):
                    said[path] = value
        return said, figures

    def _is_kept(self, row: WorksheetRow, base: Document, column: Column) -> bool:
        """Whether the gear that a figure is of stays the one that was held."""
        place = self.places.get(column.slot)
        return place is None or self._says_the_same(row.cell(place), base, self.mapping.columns[place])

    def _has_own_cell(self, row: WorksheetRow, path: str, implied: Any) -> bool:
        """Whether an implied value has a cell of its own: “d8” implies one die, unless a column says more."""
        place = self.places.get(path)
        return place is not None and bool(row.cell(place)) and implied == self.mapping.columns[place].field.default

    def _value(self, place: int, column: Column, cell: str) -> Any:
        if (place, cell) not in self._values:
            with self._blaming(place):
                self._values[place, cell] = cells.value_of(cell, column.field, column.words)
        value, remark = self._values.get((place, cell), ("", ""))
        if remark:
            self.remarks.append((place, remark))
        return value

    def _remark_on_blanks(self, row: WorksheetRow, document: Document) -> None:
        """Note each blank that was read as a default.

        A dash may have meant “has none”, and a default of 30 is far from that.
        """
        for place, column in self.mapping.columns.items():
            cell = row.cell(place)
            is_notable = cell or (column.field.kind == "number" and column.field.default) or column in self.needed
            if (
                is_notable
                and not column.is_effect
                and cells.is_blank(cell)
                and ((became := cell_of(document, column, self.system)) or cell)
            ):
                blank = cells.quoted(cell) if cell else "A blank"
                self.remarks.append((place, f"{blank} is read as {became or 'none'}."))

    @contextmanager
    def _blaming(self, place: int | None) -> Iterator[None]:
        """Record a fault inside against the column that it names, or else against the name's."""
        try:
            yield
        except InvalidDocument as misfit:
            path = re.sub(r"\[.*", "", misfit.path)
            named = self.places.get(path, self.places.get(f"sheet.{path}", self.places["name"]))
            self.faults.append((named if place is None else place, f"{capitalized(misfit.why)}."))
        except Malformed as error:
            self.faults.append((self.places["name"] if place is None else place, str(error)))
