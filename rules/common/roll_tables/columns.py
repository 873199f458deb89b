"""Finding where a table keeps its numbers, and putting them at the start of each line."""

import re
from fractions import Fraction
from itertools import accumulate, takewhile
from math import lcm

from rules.common.roll_tables.guessing import one_die
from rules.common.roll_tables.lines import DASH, Line, bare_range, is_sequence
from rules.common.roll_tables.report import Report, quoted
from rules.engine.notation import MAX_SIDES

_MOST_COLUMNS = 12
_WEIGHT_TITLE = re.compile(r"weights?|weighting|chances?|probability|odds|frequency", re.IGNORECASE)
_AMOUNT = r"(?P<amount>[0-9]{1,4}(?:[.,][0-9]{1,3})?)"
_PERCENTS = (
    re.compile(rf"\(?{_AMOUNT} ?%\)?(?:\s?[.:]|\s{DASH})?\s(?P<text>.+)"),
    re.compile(rf"(?P<text>.*[^-–—:,\s])[-–—:,\s]{{1,3}}\(?{_AMOUNT} ?%\)?"),
)
_RANGE_LAST = re.compile(
    rf"(?P<text>.*?[^-–—:.\s])[-–—:.\s]+(?P<range>[(\[]?[0-9]{{1,4}}(?:{DASH}[0-9]{{1,4}}|\+)?[)\]]?)"
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"(?:[0-9]+-{_MONTH}|{_MONTH}-[0-9]+|[0-9]+[-/.][0-9]+[-/.][0-9]+)(?:-[0-9]+)?\t", re.IGNORECASE)
_LONGEST_LINE = 2200


def arranged(lines: list[Line], report: Report) -> list[Line]:
    """Each with its range read, if it has one."""
    if dated := next((line for line in lines if _DATE.match(line.text)), None):
        report.warnings.append(
            f"Line {dated.number} starts with a date, {quoted(dated.text.split(chr(9))[0])}. "
            "If a spreadsheet made that from a range, such as 1-3, type the range again."
        )
    lines = _paired(_turned(lines, report))
    # The first line may be a header that nothing marks as one.
    marked = max((place + 1 for place, line in enumerate(lines[:20]) if line.is_heading), default=0)
    for start in marked, marked + 1:
        header = lines[start - 1].text.split("\t") if 0 < start <= len(lines) else []
        if texts := _ranges_first(header, [line.text for line in lines[start:]], report):
            lines = [line._replace(is_heading=True) for line in lines[:start]] + [
                line._replace(text=text) for line, text in zip(lines[start:], texts, strict=True)
            ]
            break
    return [line.saying("\t".join(filter(None, line.text.split("\t")))) for line in lines]


def _turned(lines: list[Line], report: Report) -> list[Line]:
    """A table may run across, with its numbers in a row above the results."""
    for place, line in enumerate(lines[:3]):
        title, *cells = line.text.split("\t")
        if len(cells) < 2 or not is_sequence([bare_range(cell) for cell in cells]) or place + 1 == len(lines):
            continue
        if place + 2 < len(lines):
            report.warnings.append(
                "This looks like a grid for two rolls. Only the numbers down its side are rolled, for a whole row."
            )
            return [
                *lines[:place],
                line._replace(text=f"{title} ({', '.join(cells)})", is_heading=True),
                *lines[place + 1 :],
            ]
        results = lines[-1].text.split("\t")
        if len(results) == len(cells) + 1:
            first, *rest = [Line(line.number, "\t".join(pair)) for pair in zip([title, *cells], results, strict=True)]
            return [*lines[:place], first._replace(is_heading=not bare_range(title)), *rest]
    return lines


def _paired(lines: list[Line]) -> list[Line]:
    """Some PDFs give all of the first column, and then all of the second."""
    start = next((place for place, line in enumerate(lines) if bare_range(line.text)), len(lines))
    numbers = list(takewhile(lambda line: bare_range(line.text), lines[start:]))
    results = lines[start + len(numbers) :]
    if len(results) != len(numbers) or not is_sequence([bare_range(line.text) for line in numbers]):
        return lines
    pairs = zip(numbers, results, strict=True)
    return lines[:start] + [result._replace(text=f"{number.text}\t{result.text}") for number, result in pairs]


def _ranges_first(header: list[str], texts: list[str], report: Report) -> list[str]:
    """Empty if they are first already, or there are none."""
    if len(texts) < 2 or max(map(len, texts)) > _LONGEST_LINE:
        return []
    rows = [text.split("\t") for text in texts]
    columns = [[cells[place] for cells in rows] for place in range(min(_MOST_COLUMNS, *map(len, rows)))]

    def led_by(ranges: list[str], *places: int) -> list[str]:
        others = [[cell for place, cell in enumerate(cells) if place not in places] for cells in rows]
        return ["\t".join([first, *cells]) for first, cells in zip(ranges, others, strict=False)]

    if len(columns) > 2:
        pairs = [f"{low}-{high or low}" for low, high in zip(columns[0], columns[1], strict=True)]
        if is_sequence([bare_range(pair) for pair in pairs]):
            return led_by(pairs, 0, 1)
    weighted = next((place for place, title in enumerate(header[: len(columns)]) if _WEIGHT_TITLE.fullmatch(title)), -1)
    ranged = [place for place, column in enumerate(columns) if is_sequence([bare_range(cell) for cell in column])]
    if len(columns) > 1 and (ranged := [place for place in ranged if place != weighted]):
        return led_by(columns[ranged[0]], ranged[0]) if ranged[0] and not bare_range(columns[0][0]) else []
    if by_percent := _by_percent(texts, report):
        return by_percent
    if (
        weighted >= 0
        and (weighted == 0 or not bare_range(columns[0][0]))
        and (ranges := _shares(columns[weighted], report))
    ):
        report.warnings.append(f"The column {quoted(header[weighted])} is taken as how likely each result is.")
        return led_by(ranges, weighted)
    return _from_the_end(texts)


def _by_percent(texts: list[str], report: Report) -> list[str]:
    for pattern in _PERCENTS:
        found = [match for text in texts if (match := pattern.fullmatch(text))]
        amounts = [match["amount"] for match in found]
        is_whole = len(found) == len(texts) and sum(map(_amount, amounts)) == 100
        if is_whole and (ranges := _shares(amounts, report)):
            report.remarks.append("The percentages add up to 100, so each result has that chance.")
            return [f"{range}\t{match['text']}" for range, match in zip(ranges, found, strict=True)]
    return []


def _amount(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))


def _shares(cells: list[str], report: Report) -> list[str]:
    """Ranges as wide as these weights, if one die can roll them.

    >>> _shares(["3", "1.5", "0.5"], Report())
    ['1-6', '7-9', '10-10']
    """
    found = [re.fullmatch(rf"{_AMOUNT} ?%?", cell) for cell in cells]
    amounts = [_amount(match["amount"]) for match in found if match]
    scale = lcm(*[amount.denominator for amount in amounts])
    if len(amounts) < len(cells) or not all(amounts) or sum(amounts) * scale > MAX_SIDES:
        return []
    highs = list(accumulate(int(amount * scale) for amount in amounts))
    report.dice = one_die(highs[-1])
    return [f"{low + 1}-{high}" for low, high in zip([0, *highs], highs, strict=False)]


def _from_the_end(texts: list[str]) -> list[str]:
    """As in "Rain (4-5)". Single numbers, as in "Room 1" and "Room 2", are the results' own."""
    found = [match for text in texts if (match := _RANGE_LAST.fullmatch(text))]
    rows = [bare_range(match["range"]) for match in found]
    if len(found) < len(texts) or not is_sequence(rows) or not any(row and row.low < row.high for row in rows):
        return []
    return [f"{match['range']}\t{match['text']}" for match in found]
