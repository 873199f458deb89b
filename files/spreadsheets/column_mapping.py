"""Finding the header, what the sheet lists, and which column is which."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from files.spreadsheets import details_column
from files.spreadsheets.cells import quoted
from files.spreadsheets.columns import Column, by_heading, columns_of, kinds_of, nouns_of, titled_columns
from files.spreadsheets.worksheets import HEADER_WITHIN, MAX_COLUMNS, Worksheet, WorksheetRow, folded, letters
from rules.common.entries import Creature, Entry, Foe
from rules.common.folding import fold_name
from rules.registry import AnySystem

FIRST_HEADINGS = ["Kind", "Name", "Description", "Summary"]
"""Of a whole catalogue's CSV."""


class ColumnMapping(NamedTuple):
    worksheet: Worksheet
    kind: type[Entry]
    header: WorksheetRow
    columns: Mapping[int, Column]
    """By place in the row."""
    is_update: bool = False
    """Whether it is about entries that exist, so that any of their columns will do."""
    parts: Sequence["ColumnMapping"] = ()
    """For a whole catalogue's CSV, a layout for each kind of entry. Gear comes before those who carry it."""
    details: int | None = None
    """In such a CSV, the place of that column."""

    @property
    def rows(self) -> list[WorksheetRow]:
        return [row for row in self.worksheet.rows if row.number > self.header.number]

    @property
    def places(self) -> list[int]:
        """The indexes of the columns that hold anything."""
        rows = [self.header, *self.rows]
        return [at for at in range(min(len(self.header.cells), MAX_COLUMNS)) if any(row.cell(at) for row in rows)]

    @property
    def unread(self) -> list[int]:
        read = {place for part in self.parts or [self] for place in (*part.columns, part.details)}
        read |= {self.place_of("Kind"), self.place_of("Summary")} if self.parts else set()
        return [place for place in self.places if place not in read]

    def place_of(self, heading: str) -> int | None:
        return next((at for at, cell in enumerate(self.header.cells) if folded(cell) == folded(heading)), None)

    def label(self, place: int) -> str:
        heading = " ".join(self.header.cell(place)[:40].split())
        return f"{letters(place)} ({heading})" if heading else letters(place)


def _matched(row: WorksheetRow, headings: Mapping[str, Column]) -> dict[int, Column]:
    found = {at: headings[key] for at, cell in enumerate(row.cells[:MAX_COLUMNS]) if (key := folded(cell)) in headings}
    # "Creature" or "Item" is the name only if nothing is called that outright.
    if any(folded(row.cells[at]) == "name" for at in found):
        return {at: one for at, one in found.items() if one.path != "name" or folded(row.cells[at]) == "name"}
    return found


def _named_by_kind(
    row: WorksheetRow, columns: dict[int, Column], system: AnySystem, kind: type[Entry]
) -> dict[int, Column]:
    """In a list of weapons, the names may be headed “Weapon”. In one of armour, “Armor” may be a figure as well."""
    paths = [one.path for one in columns.values()]
    if "name" not in paths:
        for at, cell in enumerate(row.cells[:MAX_COLUMNS]):
            is_spare = at not in columns or paths.count(columns[at].path) > 1
            if is_spare and folded(cell).removesuffix("name") in nouns_of(kind):
                return {at: columns_of(system, kind)["name"]} | {one: columns[one] for one in columns if one != at}
    return columns


def _mapping(
    worksheet: Worksheet, system: AnySystem, kind: type[Entry], known: Container[tuple[str, str]]
) -> ColumnMapping:
    def matched(row: WorksheetRow) -> dict[int, Column]:
        return _named_by_kind(row, _matched(row, by_heading(system, kind)), system, kind)

    first = worksheet.rows[:HEADER_WITHIN]
    header = max(first, key=lambda row: len({one.path for one in matched(row).values()}))
    if len(matched(header)) < 2:
        fullest = max(sum(map(bool, row.cells)) for row in first)
        header = next(row for row in first if 2 * sum(map(bool, row.cells)) > fullest)
    columns, sample = matched(header), [row for row in first if row.number > header.number]
    names = [row.cell(at) for at, one in columns.items() if one.path == "name" for row in sample]
    is_update = len(columns) > 1 and 2 * sum((kind.kind, fold_name(name)) in known for name in names) > len(names)
    return ColumnMapping(worksheet, kind, header, columns, is_update)


def _score(mapping: ColumnMapping, system: AnySystem) -> tuple[int, int, bool]:
    """How well a mapping suits its sheet.

    Foes have so many columns that they would suit any list. They win with one that only a foe would have.

    Gear must account for half of the headings, or another game's bestiary would pass for weapons.
    """
    paths = {one.path for one in mapping.columns.values()}
    if mapping.kind is Foe:
        is_sure = any(one.path in paths for one in titled_columns(system, system.columns.needed))
        return 5 if is_sure else 3 if mapping.is_update else 1, len(paths), False
    titles = [mapping.header.cell(at) for at, one in mapping.columns.items() if one.path == "name"]
    is_named = any(
        folded(title).removesuffix("name") in nouns_of(mapping.kind) for title in (mapping.worksheet.name, *titles)
    )
    is_template = paths == columns_of(system, mapping.kind).keys()
    is_likely = bool(paths - {"name", "text"}) and 2 * len(paths) >= sum(map(bool, mapping.header.cells))
    return 4 if is_named else 3 if mapping.is_update else 2 if is_likely or is_template else 0, len(paths), is_template


def _part(whole: ColumnMapping, rows: list[WorksheetRow], system: AnySystem, kind: type[Entry]) -> ColumnMapping:
    """Another kind's heading can be a lesser one of this kind. It is told by being empty."""
    matched = _matched(whole.header, by_heading(system, kind))
    matched.pop(whole.place_of("Kind") or 0, None)
    # The first release told two fields of one label apart by a path, as in “Traits (nature.effects)”.
    paths = {at: found[1] for at in matched if (found := re.search(r"\((\w+\.[\w.]+)\)$", whole.header.cell(at)))}
    matched = {at: one for at, one in matched.items() if one.path.endswith(paths.get(at, ""))}
    columns = {at: one for at, one in matched.items() if any(row.cell(at) for row in rows)}
    if whole.details is not None:
        emptied = {at: one for at, one in matched.items() if one not in columns.values()}
        columns |= {at: one for at, one in emptied.items() if whole.header.cell(at) == one.title}
    worksheet = whole.worksheet._replace(rows=[whole.header, *rows])
    return ColumnMapping(worksheet, kind, whole.header, columns, is_update=True, details=whole.details)


def _whole_catalogue(worksheet: Worksheet, system: AnySystem) -> ColumnMapping | None:
    for header in worksheet.rows[:HEADER_WITHIN]:
        whole = ColumnMapping(worksheet, Foe, header, {})
        kinds, names, last = map(whole.place_of, ("Kind", "Name", details_column.HEADING))
        if kinds is None or names is None:
            continue
        if last is not None and any(row.cell(last).startswith("{") for row in whole.rows):
            whole = whole._replace(details=last)
        if whole.details is not None or header.cells[:4] == FIRST_HEADINGS:
            order = sorted(system.entry_types, key=lambda kind: issubclass(kind, Creature))
            rows = {kind: [row for row in whole.rows if folded(row.cell(kinds)) in nouns_of(kind)] for kind in order}
            # Otherwise it is another game's.
            if 2 * sum(map(len, rows.values())) > len(whole.rows):
                return whole._replace(parts=[_part(whole, rows[kind], system, kind) for kind in order if rows[kind]])
    return None


def guess(
    sheets: Sequence[Worksheet], system: AnySystem, kind: type[Entry] | None = None, catalogue: Sequence[Entry] = ()
) -> ColumnMapping:
    if whole := _whole_catalogue(sheets[0], system):
        return whole
    known = {(entry.kind, fold_name(entry.name)) for entry in catalogue}
    layouts = [
        _mapping(worksheet, system, one, known)
        for worksheet in sheets
        for one in ([kind] if kind else kinds_of(system))
    ]
    return max(layouts, key=lambda mapping: _score(mapping, system))


def missing(mapping: ColumnMapping, system: AnySystem) -> list[str]:
    """The titles of the columns that a new foe needs, and the sheet lacks."""
    needed = titled_columns(system, system.columns.needed) if mapping.kind is Foe else []
    return [column.title for column in needed if column not in mapping.columns.values()]


def open_questions(mapping: ColumnMapping, system: AnySystem) -> Iterator[str]:
    """What must be settled before any row can be read."""
    if mapping.parts:
        yield from dict.fromkeys(doubt for part in mapping.parts for doubt in open_questions(part, system))
        return
    first: dict[str, int] = {}
    for place, column in mapping.columns.items():
        if first.setdefault(column.path, place) != place:
            both = f"{mapping.label(first[column.path])} and {mapping.label(place)}"
            yield f"Row {mapping.header.number}: columns {both} are both {column.title}. Keep one."
    lacking = [] if "name" in first else ["Name"]
    if lacking := lacking + ([] if mapping.is_update else missing(mapping, system)):
        strange = [quoted(cell) for at, cell in enumerate(mapping.header.cells) if cell and at not in mapping.columns]
        known = f" These headings aren't known: {', '.join(strange[:12])}." if strange else ""
        yield f"Row {mapping.header.number}, taken as the header, has no column for {', '.join(lacking)}.{known}"
    if not mapping.rows:
        yield f"There are no rows under the header in row {mapping.header.number}."
