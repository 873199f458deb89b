"""CSV that Excel opens rightly, and in which no cell can run."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

Cell = str | int
Cells = Sequence[Cell]
_SIGN = "=+\\-@＝＋－＠"
_RUNS = re.compile(rf"""[\s"]*[{_SIGN}]|[\t\r\n]""")
# A spreadsheet that expects another separator would start a new cell at each of these.
_RUNS_IF_SPLIT = re.compile(rf"""(?<=[,;\t\r\n])(?="*[{_SIGN}]| +=)""")
_LIKE_A_DATE = re.compile(r"[0-9]{1,4}[-/][0-9]{1,4}")


def escape_formula(text: str) -> str:
    """
    >>> escape_formula("=1+1"), escape_formula("1-4"), escape_formula("Rope")
    ("'=1+1", "'1-4", 'Rope')
    """
    text = _RUNS_IF_SPLIT.sub("'", text)
    return f"'{text}" if _RUNS.match(text) or _LIKE_A_DATE.fullmatch(text) else text


def to_csv(rows: Iterable[Cells], separator: str = ",") -> bytes:
    """Rows as CSV, with the byte-order mark by which Excel knows UTF-8."""
    writer = csv.writer(file := StringIO(), delimiter=separator)
    writer.writerows([escape_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")
