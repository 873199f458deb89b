"""Reading CSV, TSV and other delimited text."""

import csv
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from files.spreadsheets.worksheets import HEADER_WITHIN, MAX_COLUMNS, Worksheet, WorksheetRow, check_extent, folded
from rules.engine.errors import Malformed

DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "pipes"}
NOT_A_SPREADSHEET = "That isn't a spreadsheet: it is neither text, XLSX nor ODS."
_END = "\x00"
"""A last line of our own. A quotation mark that is never closed swallows it."""


def _rows(text: str, delimiter: str) -> Iterator[WorksheetRow]:
    number = spread = 0
    lines = csv.reader(StringIO(f"{text}\n{_END}", newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(lines, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Malformed(f"Row {number} opens a quotation mark that never closes. The file may be cut off.")
            if any(cells := [cell.strip() for cell in cells]):
                spread += len(cells)
                check_extent(number, len(cells) if any(cells[MAX_COLUMNS:]) else 0, spread)
                yield WorksheetRow(number, cells)
            elif number > 2**20:
                check_extent(number, 0, 0)
    except csv.Error as error:
        raise Malformed(f"Row {number + 1} has a cell that never ends. Look for a stray quotation mark.") from error


def _score(text: str, delimiter: str, headings: Container[str]) -> tuple[int, int]:
    """A delimiter's score: how many known headings it finds, and then how many rows it splits alike."""
    rows: list[WorksheetRow] = []
    with suppress(Malformed):
        rows.extend(islice(_rows(text, delimiter), HEADER_WITHIN))
    widths = [len(row.cells) for row in rows if len(row.cells) > 1]
    known = max((sum(folded(cell) in headings for cell in row.cells) for row in rows), default=0)
    return known if known > 1 else 0, max((widths.count(width) * width for width in widths), default=0)


def worksheet_of(text: str, headings: Container[str], source: str) -> Worksheet:
    if re.search(r"[\x00-\x08\x0e-\x1b]", text):
        raise Malformed(NOT_A_SPREADSHEET)
    if re.match(r'\s*(\{\s*"|\[\s*[{\["]|<[?!a-zA-Z])', text):
        raise Malformed("That is JSON, XML or a web page, not a spreadsheet. Save it as CSV, XLSX or ODS.")
    # Excel's own hint, which it doesn't show as a row.
    text = re.sub(r'\A"?sep=.?"?\r?\n', "", text)
    delimiter = max(DELIMITERS, key=lambda one: _score(text[:200_000], one, headings))
    how = f"{source}, separated by {DELIMITERS[delimiter]}"
    return Worksheet(list(_rows(text, delimiter)), how=how, ends_abruptly=not text.endswith(("\n", "\r")))
