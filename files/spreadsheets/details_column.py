"""The last column of a catalogue's CSV: as JSON, whatever the other columns can't say of an entry."""

import json
from collections.abc import Mapping

from files.spreadsheets import cells
from files.spreadsheets.columns import Column, columns_of
from files.spreadsheets.entry_cells import cell_of
from files.spreadsheets.foe_gear import FoeGearReader
from rules.common.documents import Changes, changed, differences, plain, value_at
from rules.common.entries import Creature, Entry
from rules.common.file_checks import parsed
from rules.common.setup import Document
from rules.engine.errors import Malformed
from rules.registry import AnySystem

HEADING = "Details"
_DAMAGED = "It has been edited or cut short. Put it back as it was, or empty the cell."


def document_of(entry: Entry, system: AnySystem) -> Document:
    """An entry's document with every default of its sheet written out, so that equal entries compare equal."""
    document: Document = plain(entry)
    return document | {"sheet": system.full_sheet(entry.sheet)} if isinstance(entry, Creature) else document


class DetailsWriter:
    def __init__(self, gear_reader: FoeGearReader) -> None:
        self.gear_reader, self.system = gear_reader, gear_reader.system
        self.blank_sheet = self.system.full_sheet({})

    def cell(self, kind: type[Entry], document: Document, row: Mapping[str, str]) -> str:
        """An entry's details cell. `row` holds the other cells, by path."""
        columns = columns_of(self.system, kind)
        rest = differences({"sheet": self.blank_sheet} if "sheet" in document else {}, document)
        kept = {
            path: value
            for path, value in rest.items()
            if path not in columns or not self._reads_back(columns, columns[path], row, value)
        }
        # With no apostrophes of its own, those that stop a formula can be told apart.
        return json.dumps(kept, ensure_ascii=False, sort_keys=True).replace("'", r"\u0027")

    def _reads_back(self, columns: Mapping[str, Column], column: Column, row: Mapping[str, str], value: object) -> bool:
        def read(one: Column) -> object:
            return cells.value_of(row[one.path].strip(), one.field, one.words).value

        try:
            if column.field.kind != "entry":
                return read(column) == value
            figures: Document = {}
            for one in columns.values():
                if one.slot == column.path:
                    figures |= one.values(read(one))
            return self.gear_reader.gear(column, row[column.path], figures, None) == value
        except Malformed:
            return False


def read(cell: str) -> Changes:
    """The changes in a details cell, which are none if it is empty."""
    try:
        said = parsed(cells.unescape_formula(cell).encode(), HEADING) if cell else {}
    except Malformed as error:
        raise Malformed(_DAMAGED) from error
    if not isinstance(said, dict) or (said and not isinstance(said.get("id"), str)):
        raise Malformed(_DAMAGED)
    return said


def id_in(cell: str) -> str | None:
    try:
        return read(cell).get("id")
    except Malformed:
        return None


def applied(said: Changes, base: Document, kind: type[Entry], system: AnySystem) -> Document:
    """The document with its details applied.

    `base` keeps its id and what has a column, since that column may have been deleted. The rest is as `said`.
    """
    paths = [path for path, column in columns_of(system, kind).items() if not column.slot]
    kept = {path: value for path in paths if (value := value_at(base, path)) is not None}
    blank = {"sheet": system.full_sheet({})} if issubclass(kind, Creature) else {}
    try:
        document = changed(blank, kept | said | {"id": base["id"]})
        # The cells are compared with it, so it must be of the right shape.
        if blank:
            system.sheet(document["sheet"])
            if not system.traits.keys() >= set(document.get("traits", ())):
                raise Malformed(_DAMAGED)
        for path in paths:
            cell_of(document, columns_of(system, kind)[path], system)
    except (AttributeError, LookupError, TypeError, Malformed) as error:
        raise Malformed(_DAMAGED) from error
    return document
