"""Reading a table as it comes out of a book, a PDF, a spreadsheet, a forum or Markdown."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.common import inline_rolls
from rules.common.roll_tables import columns, guessing, halves, listed, numbered, splitting
from rules.common.roll_tables.lines import Line
from rules.common.roll_tables.report import Report, quoted
from rules.common.roll_tables.table import MAX_RESULT, MAX_ROWS, DiceTable, TableRow
from rules.engine import notation
from rules.engine.errors import Malformed

MAX_LENGTH, MAX_LINES = 200_000, 10_000


class Reading(NamedTuple):
    table: DiceTable
    remarks: list[str]
    """Each thing that was decided for the GM, in words. What was doubtful is in the table's warnings."""


def read(paste: str, dice: str = "", is_list: bool = False) -> Reading:
    """With `is_list` every line is one result, whatever it starts with."""
    if len(paste.replace("\r\n", "\n")) > MAX_LENGTH or len(paste.splitlines()) > MAX_LINES:
        raise Malformed(f"A table can be up to {MAX_LENGTH:,} characters long, in {MAX_LINES:,} lines.")
    dice, report = str(notation.read(dice)) if dice.strip() else "", Report()
    if not (lines := splitting.lines_of(paste) if is_list else splitting.table_lines(paste, report)):
        raise Malformed("There are no rows yet. Paste or type a result a line.")
    heading, table = (
        ([], _counted([line.text for line in lines], dice, "", report)) if is_list else _read(lines, dice, report)
    )
    if heading:
        title = " ".join(line.text for line in heading)
        report.remarks.insert(0, f"{quoted(title)} is taken as a heading, and not as a result.")
    rows = tuple(replace(row, text=" · ".join(filter(None, row.text.split("\t")))) for row in table.rows)
    _check(rows, report)
    # Counted now, so that dice which are too many are refused before the table is stored.
    _ = table.ways
    return Reading(DiceTable(table.dice, rows, tuple(report.warnings)), report.remarks)


def _read(lines: list[Line], dice: str, report: Report) -> tuple[list[Line], DiceTable]:
    lines = columns.arranged(lines, report)
    first = next((place for place, line in enumerate(lines) if line.row and not line.is_heading), 0)
    highest = max(guessing.totals_named(lines[:first], dice), default=None)
    tentative = Report()
    if parts := numbered.read(halves.stacked(lines, highest, tentative), dice, tentative):
        report.remarks += tentative.remarks
        report.warnings += tentative.warnings
        heading, rows = parts
        return heading, DiceTable(
            dice or report.dice or _dice_for(rows, guessing.dice_named(heading), report), tuple(rows)
        )
    heading, results = listed.read(lines, report)
    return heading, _counted(results, dice, guessing.dice_named(heading), report)


def _dice_for(rows: list[TableRow], named: str, report: Report) -> str:
    guess, is_sure = guessing.dice_for(rows)
    if named:
        # Tens and units dice can be read from 0.
        return guess if guess == f"{named}-1" else named
    if is_sure:
        report.remarks.append("The dice are worked out from the rows. Name others if they are wrong.")
    else:
        report.warnings.append(f"The table doesn't name its dice, and {guess} is a guess. Name them to be sure.")
    return guess


def _counted(results: list[str], dice: str, named: str, report: Report) -> DiceTable:
    """Gives each result the next total that the dice can roll."""
    fitting = guessing.one_die(len(results))
    if named and not dice and (count := len(notation.read(named).ways)) != len(results):
        report.warnings.append(
            f"The heading names {named}, which needs {count} rows, but there are {len(results)} rows. "
            f"They are rolled with {fitting}, so each is as likely as any other."
        )
        named = ""
    dice = dice or named or fitting
    totals = sorted(notation.read(dice).ways)[: len(results)]
    totals += range(totals[-1] + 1, totals[-1] + 1 + len(results) - len(totals))
    report.remarks.append("Each result is given a number, in order.")
    return DiceTable(dice, tuple(TableRow(total, total, text) for total, text in zip(totals, results, strict=True)))


def _check(rows: tuple[TableRow, ...], report: Report) -> None:
    if len(rows) > MAX_ROWS:
        raise Malformed(f"A table can have at most {MAX_ROWS:,} rows, and that has {len(rows):,}.")
    unrolled = []
    for row in rows:
        if row.high < row.low:
            raise Malformed(f"The range {row.label} runs backwards.")
        if not row.text:
            raise Malformed(f"There is no result beside {row.label}.")
        if len(row.text) > MAX_RESULT:
            raise Malformed(f"The result for {row.label} is longer than {MAX_RESULT:,} characters.")
        try:
            inline_rolls.formulas_in(row.text)
        except Malformed as error:
            unrolled.append(f"The dice in the result for {row.label} won't be rolled. {error}")
    report.warnings += unrolled[:3]
