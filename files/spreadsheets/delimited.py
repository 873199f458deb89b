"""CSV and its kin, in whatever encoding and with whatever between the cells."""

import codecs
import csv
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from charset_normalizer import from_bytes

from files.spreadsheets.grids import HEADER_WITHIN, MAX_COLUMNS, Grid, Row, check_extent, folded
from rules.engine.errors import Malformed

DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "pipes"}
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
_END = "\x00"
"""A last line of our own. A quotation mark that is never closed swallows it."""


def _encoding(file: bytes) -> str:
    if marked := next((name for mark, name in _MARKS.items() if file.startswith(mark)), ""):
        return marked
    start = file[:2000]
    if start.count(0) > len(start) // 5:
        return "UTF-16-LE" if start[1::2].count(0) > start[::2].count(0) else "UTF-16-BE"
    try:
        codecs.getincrementaldecoder("UTF-8")().decode(file, final=file[:-1].isascii())
    except UnicodeDecodeError:
        # Western names have an accent here and there. Whole words of high bytes are another alphabet.
        guess = from_bytes(file[:50_000]).best() if re.search(rb"[\xc0-\xff]{5}", file) else None
        return guess.encoding if guess else "Windows-1252"
    return "UTF-8"


def decoded(file: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    encoding = _encoding(file)
    try:
        return file.decode(encoding, "strict" if encoding.startswith("UTF") else "replace"), encoding
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            raise Malformed("That file is cut off. Save or download it again.") from error
        raise Malformed(f"That isn't a spreadsheet: it begins as {encoding} text, but doesn't go on so.") from error


def _rows(text: str, delimiter: str) -> Iterator[Row]:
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
                yield Row(number, cells)
            elif number > 2**20:
                check_extent(number, 0, 0)
    except csv.Error as error:
        raise Malformed(f"Row {number + 1} has a cell that never ends. Look for a stray quotation mark.") from error


def _merit(text: str, delimiter: str, headings: Container[str]) -> tuple[int, int]:
    """How many known headings it parts, and then how many rows it parts alike."""
    rows: list[Row] = []
    with suppress(Malformed):
        rows.extend(islice(_rows(text, delimiter), HEADER_WITHIN))
    widths = [len(row.cells) for row in rows if len(row.cells) > 1]
    known = max((sum(folded(cell) in headings for cell in row.cells) for row in rows), default=0)
    return known * (known > 1), max((widths.count(width) * width for width in widths), default=0)


def grid_of(text: str, headings: Container[str], source: str) -> Grid:
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if re.search(r"[\x00-\x08\x0e-\x1b]", text):
        raise Malformed("That isn't a spreadsheet: it is neither text, XLSX nor ODS.")
    if re.match(r'\s*(\{\s*"|\[\s*[{\["]|<[?!a-zA-Z])', text):
        raise Malformed("That is JSON, XML or a web page, not a spreadsheet. Save it as CSV, XLSX or ODS.")
    # Excel's own hint, which it doesn't show as a row.
    text = re.sub(r'\A"?sep=.?"?\r?\n', "", text)
    delimiter = max(DELIMITERS, key=lambda one: _merit(text[:200_000], one, headings))
    how = f"{source}, parted by {DELIMITERS[delimiter]}"
    return Grid(list(_rows(text, delimiter)), how=how, ends_abruptly=not text.endswith(("\n", "\r")))
