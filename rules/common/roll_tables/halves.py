"""Giving each row its own line, where a table is printed in halves side by side or run together."""

import re
from itertools import islice
from typing import NamedTuple

from rules.common.roll_tables.lines import Line, follows, is_sequence
from rules.common.roll_tables.report import Report, quoted
from rules.common.roll_tables.table import MAX_ROWS, TableRow


class _Cut(NamedTuple):
    left: Line
    right: Line
    is_sure: bool
    """Whether it falls between two cells."""


def stacked(lines: list[Line], highest: int | None, report: Report) -> list[Line]:
    """`highest` is the most that the table's dice can roll, if they are named."""
    places = [place for place, line in enumerate(lines) if line.row and not line.is_heading]
    if not places:
        return lines
    start, end = places[0], places[-1] + 1
    body = [lines[place] for place in places]
    if body[-1].row and body[-1].row.high == highest:
        return lines
    parted, cuts = _down(body) if is_sequence([line.row for line in body]) else _across(body)
    if not cuts:
        return lines
    example = f"{quoted(cuts[0].left.text)} and {quoted(cuts[0].right.text)}"
    if len(body) < end - start:
        report.warnings.append(
            f"Line {cuts[0].left.number} may hold two rows, {example}, but other lines wrap, so they weren't split. "
            "Paste one column under the other."
        )
        return lines
    if not (all(cut.is_sure for cut in cuts) or (parted[-1].row and parted[-1].row.high == highest)):
        report.warnings.append(f"Some lines are read as several rows side by side, such as {example}.")
    return lines[:start] + parted + lines[end:]


def _down(column: list[Line]) -> tuple[list[Line], list[_Cut]]:
    """The numbers run down each column in turn. A later column may be shorter."""
    done, all_cuts = list[Line](), list[_Cut]()
    while len(done) <= MAX_ROWS:
        cuts, above = list[_Cut](), column[-1].row
        for line in column:
            if not (above and (cut := _cut(line, above))):
                break
            cuts.append(cut)
            above = cut.right.row
        if len(cuts) * 2 < len(column) or (len(cuts) == 1 and not cuts[0].is_sure):
            break
        done += [cut.left for cut in cuts] + column[len(cuts) :]
        column, all_cuts = [cut.right for cut in cuts], all_cuts + cuts
    return done + column, all_cuts


def _across(body: list[Line]) -> tuple[list[Line], list[_Cut]]:
    """The numbers run along each line in turn."""
    done, cuts = list[Line](), list[_Cut]()
    for line, below in zip(body, [*body[1:], None], strict=True):
        while line.row and len(done) <= MAX_ROWS and not (below and is_sequence([line.row, below.row])):
            if not (cut := _cut(line, line.row)):
                break
            done.append(cut.left)
            cuts.append(cut)
            line = cut.right
        done.append(line)
    return (done, cuts) if is_sequence([line.row for line in done]) else (body, [])


def _cut(line: Line, above: TableRow) -> _Cut | None:
    """Parts the line where the row that follows `above` begins."""
    numbers = f"0*(?:{above.high + 1}|{above.high + 5})" + ("|00" if above.high == 99 else "")
    found = islice(re.finditer(rf"(?<=\s)[(\[]?(?:{numbers})(?![0-9])", line.text), 6)
    cuts = []
    for start in (match.start() for match in found):
        left, right = line.saying(line.text[:start].rstrip("\t ,;")), line.saying(line.text[start:])
        if not (left.row and left.row.text and right.row and right.row.text and follows(above, right.row)):
            continue
        # "Gain 4 gold" is one result, and "Ash 4 Dorn" may be two.
        if right.is_marked or left.row.text[0].islower() or not right.row.text[0].islower():
            cuts.append(_Cut(left, right, line.text[start - 1] == "\t"))
    return max(cuts, key=lambda cut: (cut.is_sure, cut.right.is_marked), default=None)
