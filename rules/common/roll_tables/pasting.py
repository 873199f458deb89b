"""Reading a table as it comes out of a book, a PDF, a spreadsheet or Markdown."""

import re
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from rules.common.roll_tables.guessing import dice_for, dice_in
from rules.common.roll_tables.lines import Line, joined, line_of, lines_of
from rules.common.roll_tables.table import MAX_RESULT, MAX_ROWS, Row, Table, spans
from rules.engine.errors import Malformed

MAX_LENGTH, MAX_LINES = 200_000, 10_000
_BULLET = re.compile(r"[-*•◦▪–]\s")
_FULL_LINE = 30
"""A shorter line than this didn't wrap."""


class Reading(NamedTuple):
    table: Table
    remarks: list[str]
    """Each thing that was decided for the GM, in words."""


class _Parts(NamedTuple):
    heading: list[Line]
    rows: list[Row]
    wrapped: list[int]


def read(paste: str, dice: str = "", is_list: bool = False) -> Reading:
    """With `is_list` every line is one result, whatever it starts with."""
    if len(paste) > MAX_LENGTH or len(paste.splitlines()) > MAX_LINES:
        raise Malformed(f"A table can be {MAX_LENGTH:,} characters long, in {MAX_LINES:,} lines.")
    if not (lines := lines_of(paste)):
        raise Malformed("There are no rows yet. Paste or type a result a line.")
    numbered = None if is_list else _numbered(_stacked(lines))
    heading, rows, wrapped = numbered or _listed(lines, is_list)
    _check(rows)
    title = " ".join(line.text for line in heading).replace("\t", " ")
    chosen = dice.strip() or dice_in(title)
    rows = [replace(row, text=row.text.replace("\t", " · ")) for row in rows]
    table = Table(chosen or dice_for(rows), tuple(rows))
    ways = table.ways
    if not numbered:
        totals = sorted(ways)[: len(rows)]
        totals += [totals[-1] + 1 + place for place in range(len(rows) - len(totals))]
        table = Table(table.dice, tuple(Row(n, n, row.text) for n, row in zip(totals, rows, strict=True)))
    remarks = {
        f"“{title[:80]}” is taken as a heading, and not as a result.": heading,
        "Each result is given a number, in order.": not numbered,
        f"Joined to the row above: {'line' if len(wrapped) == 1 else 'lines'} {spans(wrapped)}.": wrapped,
        "The dice are a guess from the rows. Name others if they are wrong.": numbered and not chosen,
    }
    return Reading(table, [remark for remark, applies in remarks.items() if applies])


def _check(rows: list[Row]) -> None:
    if len(rows) > MAX_ROWS:
        raise Malformed(f"A table can have {MAX_ROWS:,} rows, and that has {len(rows):,}.")
    for row in rows:
        if row.high < row.low:
            raise Malformed(f"The range {row.label} runs backwards.")
        if not row.text:
            raise Malformed(f"There is no result beside {row.label}.")
        if len(row.text) > MAX_RESULT:
            raise Malformed(f"The result for {row.label} is longer than {MAX_RESULT:,} characters.")


def _stacked(lines: list[Line]) -> list[Line]:
    """A long table is often printed as halves side by side. They are put one under the other."""
    body = [line for line in lines if line.row]
    halves: dict[int, list[Line]] = {}
    for line in body:
        cells = line.text.split("\t")
        for place in range(0, len(cells), 2):
            halves.setdefault(place, []).append(line_of(line.number, "\t".join(cells[place : place + 2])))
    stacked = [line for half in halves.values() for line in half]
    rows = [line.row for line in stacked if line.row and line.row.text]
    is_whole = len(halves) > 1 and len(rows) == len(stacked) and lines[-len(body) :] == body
    return lines[: -len(body)] + stacked if is_whole and all(map(_follows, rows, rows[1:])) else lines


def _follows(row: Row, later: Row) -> bool:
    is_next_ten = row.high > 10 and row.high % 10 == 6 and later.low == row.high + 5
    return later.low == row.high + 1 or is_next_ten


def _is_wrapped(line: Line, row: Row, above: Row, coming: list[Row]) -> bool:
    """Whether a line such as "30 feet away" only happens to start with a number."""
    if line.is_marked or row.or_less or row.or_more:
        return False
    is_awaited = any(_follows(above, later) for later in coming)
    reads_on = row.text[:1].islower() and not above.text[:1].islower()
    if _follows(above, row):
        return is_awaited and reads_on
    leads_on = bool(coming) and _follows(row, coming[0]) and not is_awaited
    is_stray = row.low == row.high and row.low not in (0, above.high)
    return not leads_on and (reads_on or not above.text or (is_awaited and is_stray))


def _numbered(lines: list[Line]) -> _Parts | None:
    parts, marked = _Parts([], [], []), 0
    candidates, passed = [line.row for line in lines if line.row], 0
    for line in lines:
        passed += bool(row := line.row)
        coming = candidates[passed : passed + 3]
        if row and not parts.rows and _is_title(line, row, coming):
            row = None
        if row and not (parts.rows and _is_wrapped(line, row, parts.rows[-1], coming)):
            parts.rows.append(_noughts(row, parts.rows, coming))
            marked += line.is_marked or not row.text or (row.label != str(row.low) and not row.text[0].islower())
        elif parts.rows:
            parts.wrapped.extend([line.number] * bool(parts.rows[-1].text))
            parts.rows[-1] = replace(parts.rows[-1], text=joined(parts.rows[-1].text, line.text))
        else:
            parts.heading.append(line)
    return parts if _is_numbered(parts.rows, marked, len(lines)) else None


def _is_title(line: Line, row: Row, coming: list[Row]) -> bool:
    """As in "20 Things in a Sack"."""
    is_lone = not line.is_marked and row.low == row.high > 1 and bool(row.text) and not line.text.startswith("00")
    return is_lone and len(coming) > 1 and coming[0].low == 1 and _follows(coming[0], coming[1])


def _noughts(row: Row, above: list[Row], coming: list[Row]) -> Row:
    """A 0 after 9 is 10, and a 00 before 01 is 0."""
    if above and (row.low, row.high, above[-1].high) == (0, 0, 9):
        return replace(row, low=10, high=10)
    if not above and coming and (row.low, row.high, coming[0].low) == (100, 100, 1):
        return replace(row, low=0, high=0)
    return row


def _is_numbered(rows: list[Row], marked: int, lines: int) -> bool:
    """Or are the numbers the results' own, as in "3 goblins"?"""
    if len(rows) < 2:
        return marked == lines
    rises = all(row.low <= later.low for row, later in pairwise(rows))
    steps = sum(map(_follows, rows, rows[1:]))
    capitals = sum(not row.text[:1].islower() for row in rows)
    is_orderly = steps * 2 >= len(rows) or (rises and rows[0].low <= 1)
    return marked * 2 > len(rows) or (is_orderly and (capitals * 2 > len(rows) or len(rows) * 2 > lines))


def _listed(lines: list[Line], is_exact: bool) -> _Parts:
    parts, has_bullets = _Parts([], [], []), sum(bool(_BULLET.match(line.text)) for line in lines) > 1
    for above, line in pairwise([Line(0, "", None), *lines]):
        bullet = _BULLET.match(line.text) if has_bullets else None
        reads_on = line.text[0].islower() and not lines[0].text[0].islower() and len(above.text) >= _FULL_LINE
        if is_exact or bullet or not (has_bullets or reads_on):
            number = len(parts.rows) + 1
            parts.rows.append(Row(number, number, line.text[2:] if bullet else line.text))
        elif parts.rows:
            parts.wrapped.append(line.number)
            parts.rows[-1] = replace(parts.rows[-1], text=joined(parts.rows[-1].text, line.text))
        else:
            parts.heading.append(line)
    # "d6 Weather" over six results is a heading, and "2d6 goblins" over them isn't.
    dice = "" if is_exact or parts.heading else dice_in(lines[0].text)
    if dice and len(Table(dice, ()).ways) == len(parts.rows) - 1:
        return _Parts(lines[:1], parts.rows[1:], parts.wrapped)
    return parts
