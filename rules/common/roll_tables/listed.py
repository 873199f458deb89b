"""Reading a table that is a plain list: a result a line, with no numbers."""

import re
from itertools import pairwise

from rules.common.roll_tables.guessing import SIZES, dice_in
from rules.common.roll_tables.lines import DASH, Line, joined
from rules.common.roll_tables.numbered import FULL_LINE
from rules.common.roll_tables.report import Report, named, quoted
from rules.common.roll_tables.table import DiceTable

_DICE_TITLE = re.compile(r"(?i:roll )?1?[dD][0-9%]+\b(?! [a-z])|.*\([0-9]*[dD][0-9%]+\)$")
_ODDS = re.compile(rf"(?<![\w-])\d+ ?(?:{DASH}|to) ?\d+(?![\w-])|\d ?%|^\W*\d+[.):\t]")
_NUMBER_AT_AN_END = re.compile(r"^\W*\d+(?![\dd])|(?:[\t(\[,;:]\s?[x×]?|\s[x×] ?)\d+\W*$")
_SILENCE = "If that is right, tick “Every line is one result”."


def read(lines: list[Line], report: Report) -> tuple[list[Line], list[str]]:
    """The heading and the results."""
    heading, items, wrapped, left_out = list[Line](), list[Line](), list[Line](), list[Line]()
    has_bullets = any(line.has_bullet for line in lines)
    has_headings = not all(line.is_heading for line in lines)
    for above, line in pairwise([Line(0, ""), *lines]):
        is_new = line.has_bullet if has_bullets else not (items and _reads_on(items[0], above, line))
        if line.is_heading and has_headings:
            (left_out if items else heading).append(line)
        elif is_new:
            items.append(line)
        elif items:
            wrapped.append(line)
            items[-1] = items[-1]._replace(text=joined(items[-1].text, line.text))
        else:
            heading.append(line)
    if not has_bullets and len(items) > 2 and _is_title(items, bool(heading), report):
        heading.append(items.pop(0))
    if wrapped:
        doubtful = any(line.is_apart for line in wrapped)
        (report.warnings if doubtful else report.remarks).append(f"Joined to the row above: {named(wrapped)}.")
    if left_out:
        report.warnings.append(f"Left out, as a heading among the rows: {named(left_out)}.")
    _warn_of_even_chances(items, report)
    return heading, [line.text for line in items]


def _reads_on(first: Line, above: Line, line: Line) -> bool:
    is_lower = line.text[0].islower() and not first.text[0].islower()
    return is_lower and len(above.text) >= FULL_LINE and not line.is_apart and not dice_in(first.text)


def _is_title(items: list[Line], has_heading: bool, report: Report) -> bool:
    first, *others = items
    dice = dice_in(first.text)
    # "d6 Weather" over six results is a heading, and "2d6 goblins" over two isn't.
    if dice and len(DiceTable(dice, ()).ways) == len(others):
        return True
    if has_heading:
        return False
    is_only_dice = bool(dice) and not any(dice_in(line.text) for line in others)
    counts_them = bool(first.row and first.row.low == len(others)) and not any(line.row for line in others)
    if counts_them or (is_only_dice and _DICE_TITLE.match(first.text)):
        return True
    if first.text.endswith((":", "…", "...")) and not any(line.text.endswith(first.text[-1]) for line in others):
        return True
    if others[0].is_apart and not any(line.is_apart for line in others[1:]):
        report.warnings.append(f"{quoted(first.text)} stands apart from the other lines, so it isn't a result.")
        return True
    if is_only_dice or (len(others) in SIZES and len(others) > 4):
        report.warnings.append(f"{quoted(first.text)} may be a heading, but is taken as a result. {_SILENCE}")
    return False


def _warn_of_even_chances(items: list[Line], report: Report) -> None:
    numbers = [line for line in items if _NUMBER_AT_AN_END.search(line.text)]
    odds = [line for line in items if _ODDS.search(line.text)]
    if doubtful := odds + (numbers if len(numbers) * 2 >= len(items) else []):
        report.warnings.append(
            f"The numbers on {named(doubtful)} aren't read as rolls, so the results are only counted in order. "
            + _SILENCE
        )
    elif any("\t" in line.text for line in items):
        report.warnings.append(f"Each line's columns are kept together, as one result. {_SILENCE}")
    if len(items) == 1:
        report.warnings.append("There is only one result. Put each on a line of its own.")
