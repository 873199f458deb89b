"""Reading a table whose rows have numbers. Its other lines are headings, wrapped text, or rows that lost theirs."""

import re
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise

from msgspec.structs import replace

from rules.common.roll_tables.guessing import SIZES, totals_named
from rules.common.roll_tables.lines import Line, follows, is_sequence, joined, range_in
from rules.common.roll_tables.report import Report, named
from rules.common.roll_tables.table import TableRow

FULL_LINE = 30
"""A shorter line than this didn't wrap."""
_LIST_NUMBER = re.compile(r"[0-9]+[.)]")


@dataclass
class _Entry:
    row: TableRow
    line: Line
    below: list[Line] = field(default_factory=list)
    """The lines up to the next row."""


def read(lines: list[Line], dice: str, report: Report) -> tuple[list[Line], list[TableRow]] | None:
    """The heading and the rows. None if the numbers are the results' own, as in "3 goblins"."""
    heading, entries = _entries(_renumbered(lines, report))
    if not _is_numbered(entries, len(lines) - sum(line.is_heading for line in heading)):
        return None
    heading, entries = _with_lost_numbers(heading, entries, totals_named(heading, dice), report)
    rows = _second_numbers(_whole_rows(heading, entries, report), report)
    for above, entry in pairwise(entries):
        if entry.row.low == entries[0].row.low < above.row.high:
            report.warnings.append(f"The numbers start again at line {entry.line.number}. Paste one table at a time.")
            break
    return heading, rows


def _renumbered(lines: list[Line], report: Report) -> list[Line]:
    """Markdown counts a list's items itself, so people give them all one number."""
    items = [line for line in lines if line.row and _LIST_NUMBER.match(line.text)]
    if len(items) < 2 or len({line.row.low for line in items if line.row}) > 1:
        return lines
    if any(line.row and line.row.low < line.row.high and line.is_marked for line in lines):
        return lines
    report.remarks.append("Every item has the same number, so they are counted in order, as Markdown does.")
    counted = {line.number: count for count, line in enumerate(items, 1)}
    return [
        line.saying(_LIST_NUMBER.sub(f"{counted[line.number]}.", line.text, 1)) if line.number in counted else line
        for line in lines
    ]


def _entries(lines: list[Line]) -> tuple[list[Line], list[_Entry]]:
    # One heading with a number is a title. Several are the rows themselves.
    if not is_sequence([line.row for line in lines if line.is_heading and line.row]) and not any(
        line.is_heading and line.row and line.row.low < line.row.high for line in lines
    ):
        lines = [line._replace(row=None) if line.is_heading else line for line in lines]
    heading, entries = list[Line](), list[_Entry]()
    candidates, passed = [line.row for line in lines if line.row], 0
    for line in lines:
        passed += bool(row := line.row)
        coming = candidates[passed : passed + 3]
        above = entries[-1].row if entries else None
        if row and not (_is_wrapped(line, row, above, coming) if above else _is_title(line, row, coming)):
            entries.append(_Entry(_noughts(row, above, coming), line))
        elif above and not above.text:
            entries[-1].row = replace(above, text=line.text)
        else:
            (entries[-1].below if entries else heading).append(line)
    return heading, entries


def _is_wrapped(line: Line, row: TableRow, above: TableRow, coming: list[TableRow]) -> bool:
    """Whether a line such as "30 feet away" only happens to start with a number."""
    if line.is_marked or row.or_less or row.or_more:
        return False
    is_awaited = any(follows(above, later) for later in coming)
    reads_on = row.text[:1].islower() and not above.text[:1].islower()
    if follows(above, row):
        return is_awaited and reads_on
    leads_on = bool(coming) and follows(row, coming[0]) and not is_awaited
    is_stray = row.low == row.high and row.low not in (0, above.high)
    return not leads_on and (reads_on or not above.text or (is_awaited and is_stray))


def _is_title(line: Line, row: TableRow, coming: list[TableRow]) -> bool:
    """As in "20 Things in a Sack"."""
    is_lone = not line.is_marked and row.low == row.high > 1 and bool(row.text) and not line.text.startswith("00")
    return is_lone and len(coming) > 1 and coming[0].low == 1 and follows(coming[0], coming[1])


def _noughts(row: TableRow, above: TableRow | None, coming: list[TableRow]) -> TableRow:
    """A 0 after 9 is 10, and a 00 before 01 is 0."""
    if above and (row.low, row.high, above.high) == (0, 0, 9):
        return replace(row, low=10, high=10)
    if not above and coming and (row.low, row.high, coming[0].low) == (100, 100, 1):
        return replace(row, low=0, high=0)
    return row


def _is_numbered(entries: list[_Entry], lines: int) -> bool:
    rows, marked = [entry.row for entry in entries], sum(_is_plainly_a_row(entry.line) for entry in entries)
    if len(rows) < 2:
        return bool(marked) and (marked == lines or (rows[0].low < rows[0].high and entries[0].line.is_marked))
    rises = all(row.low <= later.low for row, later in pairwise(rows))
    steps = sum(follows(row, later) or follows(later, row) for row, later in pairwise(rows))
    capitals = sum(not row.text[:1].islower() for row in rows)
    is_orderly = steps * 2 >= len(rows) or (rises and rows[0].low <= 1)
    return marked * 2 > len(rows) or (is_orderly and (capitals * 2 > len(rows) or len(rows) * 2 > lines))


def _is_plainly_a_row(line: Line) -> bool:
    assert line.row
    is_range = line.row.label != str(line.row.low)
    return line.is_marked or not line.row.text or (is_range and not line.row.text[0].islower())


def _runs_on(entry: _Entry) -> bool:
    """Whether the line below goes on with a sentence that the row began."""
    text = entry.row.text
    return text[:1].isupper() and not text.endswith((".", "!", "?")) and entry.below[0].text[:1].islower()


def _with_lost_numbers(
    heading: list[Line], entries: list[_Entry], totals: list[int], report: Report
) -> tuple[list[Line], list[_Entry]]:
    """Copied from Reddit, single numbers become list markers and vanish. Lines that just fill a gap are given them."""
    found = list[_Entry]()

    def fill(lines: list[Line], missing: list[int]) -> bool:
        if fits := bool(lines) and len(lines) == len(missing) and not any(line.is_heading for line in lines):
            found.extend(_Entry(TableRow(n, n, line.text), line) for n, line in zip(missing, lines, strict=True))
        return fits

    for entry, later in zip(entries, [*entries[1:], None], strict=True):
        if not entry.below or entry.row.or_more or _runs_on(entry):
            continue
        first, end = entry.row.high + 1, later.row.low if later else (totals or [0])[-1] + 1
        is_unfinished = bool(found) or entry.row.high not in SIZES
        if not (later or totals) and is_unfinished and entry.row.high + len(entry.below) in SIZES:
            end = first + len(entry.below)
        # On d66 there is no gap between 16 and 21.
        if not (later and follows(entry.row, later.row)) and fill(entry.below, list(range(first, end)[:1001])):
            entry.below = []
    if (totals or found) and not entries[0].row.or_less:
        missing = [total for total in totals or range(1, 10_000) if total < entries[0].row.low]
        kept = heading[: max(0, len(heading) - len(missing))]
        if totals == totals_named(kept, "") or not totals_named(heading, ""):
            heading = kept if fill(heading[len(kept) :], missing) else heading
    if found:
        report.warnings.append(
            f"There is no number on {named(entry.line for entry in found)}. Each is given the missing one."
        )
    return heading, sorted(entries + found, key=lambda entry: entry.line.number) if found else entries


def _whole_rows(heading: list[Line], entries: list[_Entry], report: Report) -> list[TableRow]:
    # A table that runs over a page repeats its heading.
    titles, rows = {line.text for line in heading}, []
    wrapped, doubtful, left_out = list[Line](), list[Line](), list[Line]()
    for entry in entries:
        below = [line for line in entry.below if not (line.is_heading or line.text in titles)]
        left_out += [line for line in entry.below if line.is_heading]
        wrapped += below
        doubtful += [line for above, line in pairwise([entry.line, *below]) if not _reads_on(above, line)]
        rows.append(replace(entry.row, text=reduce(joined, [line.text for line in below], entry.row.text)))
    if wrapped:
        report.remarks.append(f"Joined to the row above: {named(wrapped)}.")
    if doubtful:
        report.warnings.append(f"Joined to the row above, but perhaps not part of it: {named(doubtful)}.")
    if left_out:
        report.warnings.append(f"Left out, as a heading among the rows: {named(left_out)}.")
    return rows


def _reads_on(above: Line, line: Line) -> bool:
    if line.is_apart or line.text.isdigit() or (line.row and line.row.text[:1].isupper()):
        return False
    return not line.text[0].isupper() or len(above.text) >= FULL_LINE


def _second_numbers(rows: list[TableRow], report: Report) -> list[TableRow]:
    """As in "2. 4-5 Rain", where the first number only counts the rows."""
    inner = [range_in(row.text)[0] for row in rows]
    if not (is_sequence(inner) and any(row and row.low < row.high for row in inner)):
        return rows
    if all(row.low == row.high for row in rows) and all(row and row.text for row in inner):
        report.warnings.append("Each row has a number and then a range. The range is the one that is rolled.")
        return [row for row in inner if row]
    report.warnings.append("There is more than one column of ranges. Only the first is rolled.")
    return rows
