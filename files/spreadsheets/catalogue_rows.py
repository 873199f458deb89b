"""A whole catalogue as rows, in the columns that an import reads."""

import re
from collections.abc import Iterator, Sequence

from files.spreadsheets import details_column
from files.spreadsheets.column_mapping import FIRST_HEADINGS
from files.spreadsheets.columns import Column, columns_of
from files.spreadsheets.entry_cells import cell_of
from files.spreadsheets.foe_gear import FoeGearReader
from rules.common.entries import Creature, Entry
from rules.common.fields import titled
from rules.registry import AnySystem


def _heading(column: Column) -> str:
    return titled(column.key) if column.title in ("Kind", "Summary", details_column.HEADING) else column.title


def catalogue_rows(system: AnySystem, entries: Sequence[Entry], with_details: bool) -> Iterator[list[str | int]]:
    writer, rows = details_column.DetailsWriter(FoeGearReader(system, entries)), list[dict[str, str | int]]()
    for entry in sorted(entries, key=lambda entry: system.entry_types.index(type(entry))):
        columns, document = columns_of(system, type(entry)), details_column.document_of(entry, system)
        cells = {path: cell_of(document, column, system) for path, column in columns.items()}
        summary = system.glance(system.sheet(entry.sheet)) if isinstance(entry, Creature) else entry.summary
        rows.append({"Kind": entry.noun, "Summary": summary})
        for path, cell in cells.items():
            # As text, a negative number would get an apostrophe.
            is_number = columns[path].field.kind == "number" and re.fullmatch(r"-\d+", cell)
            rows[-1][_heading(columns[path])] = int(cell) if is_number else cell
        if with_details:
            rows[-1][details_column.HEADING] = writer.cell(type(entry), document, cells)
    headings = dict.fromkeys([*FIRST_HEADINGS, *(title for row in rows for title in row)])
    order = sorted(headings, key=lambda heading: heading == details_column.HEADING)
    yield [*order]
    yield from ([row.get(heading, "") for heading in order] for row in rows)
