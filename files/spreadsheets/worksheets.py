"""Cells as text, whatever file they came from, and the limits on them."""

import re
import unicodedata
from typing import NamedTuple

from rules.common.file_checks import MB
from rules.engine.errors import Malformed

MAX_BYTES = 20 * MB
MAX_ROWS = 20_000
MAX_LINES = 3 * MAX_ROWS
"""Empty rows included."""
MAX_COLUMNS = 256
MAX_CELLS = 2_000_000
HEADER_WITHIN = 30


class WorksheetRow(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Worksheet(NamedTuple):
    rows: list[WorksheetRow]
    """Only those that hold something."""
    name: str = ""
    how: str = ""
    """How it was read, in words."""
    ends_abruptly: bool = False
    note: str = ""


def check_extent(lines: int, columns: int, cells: int) -> None:
    if lines > MAX_LINES:
        raise Malformed(f"That sheet reaches row {lines:,}, and the limit is {MAX_ROWS:,} rows. Split it up.")
    if columns > MAX_COLUMNS:
        raise Malformed(f"That sheet reaches column {columns:,}, and the limit is {MAX_COLUMNS} columns.")
    if cells > MAX_CELLS:
        raise Malformed(f"That file spreads over more than {MAX_CELLS:,} cells, which is the limit. Split it up.")


def letters(place: int) -> str:
    """
    >>> letters(0), letters(27)
    ('A', 'AB')
    """
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def folded(heading: str) -> str:
    """A heading without its case, accents, punctuation, spelling or remark in brackets."""
    bare = re.sub(r"\(.*?\)|[\W_]", "", unicodedata.normalize("NFKD", heading[:100]).casefold())
    return bare.replace("armour", "armor").replace("defence", "defense")
