"""One line of a paste: the range that it may start with, and the rest."""

import re
from itertools import pairwise
from typing import NamedTuple

from rules.common.roll_tables.table import TableRow

DASH = "[-‐‑‒–—−]"
_NUMBER = r"[-−–+]?[0-9]{1,4}"
_RANGE = re.compile(
    rf"""(?:on\ an?\ |roll\ |[#'])?(?P<before><=?|>=?|≤|≥|up\ to)?\ ?(?P<low>{_NUMBER})(?:\.0(?=\t|$))?
    (?:%?(?P<dash>\ ?(?:{DASH}{{1,2}}?|to|\.{{2,3}}|[…~])\ ?)(?P<high>{_NUMBER}))?%?
    (?:(?P<more>\+|\ \+(?=\s|$)|\ (?:or|and)\ (?:more|higher|greater|above|over|up))
      |(?P<less>\ (?:or|and)\ (?:less|lower|fewer|below|under)|(?(high)(?!)|{DASH}(?=[\s:,]|$))))?
    (?:(?P<mark>[.):]?\t|\.?\)|\.(?![0-9.])|\.(?=[0-9]+d[0-9])|\ ?::?(?![0-9]{{2}}\b)|\ ?(?:=>?|->|→)|\ ?\.{{3,}}
               |\ {DASH}\ |(?(high){DASH}|—)|(?<![0-9]),|(?(high),|(?!)))|\ |$)""",
    re.VERBOSE | re.IGNORECASE,
)
_BRACKETED = re.compile(rf"[(\[{{]([^)\]}}\t]{{1,20}})[)\]}}][.:]?\s*(?:{DASH} )?")
_RUN = re.compile(r"[0-9]{1,4}(?:(?:, ?| ?/ ?| & |,? or |,? and )[0-9]{1,4}){1,20}(?![0-9])")
_GLUED = re.compile(rf"([0-9]{{1,4}}(?:{DASH}[0-9]{{1,4}})?){DASH}?(?=([^\W\d_][^\W\d_]|A ))")


class Line(NamedTuple):
    number: int
    """Its place in the paste, from 1."""
    text: str
    """Its cells are parted by tabs."""
    row: TableRow | None = None
    """What it is, if the number at its start is the table's."""
    is_marked: bool = False
    """Whether more than a space parts that number from the rest."""
    is_heading: bool = False
    """By its markup."""
    has_bullet: bool = False
    is_apart: bool = False
    """Whether an empty line comes before it, or it is a row of a grid. Either way it didn't wrap."""

    def saying(self, text: str) -> "Line":
        row, is_marked = range_in(text)
        return self._replace(text=text, row=row, is_marked=is_marked)


def range_in(text: str) -> tuple[TableRow | None, bool]:
    """The row that the text makes, if it starts with a range, and whether that is marked off from the result."""
    if not (found := _RANGE.match(text := _usual_form(text))):
        return None, False
    low, high = _number(found["low"]), _number(found["high"] or found["low"])
    rest, is_marked, or_less = text[found.end() :].strip(), bool(found["mark"]), bool(found["less"])
    if found["high"] and not found["high"].strip("0") and low > 0:
        high = 10 ** len(found["high"])
    elif (
        found["high"]
        and not is_marked
        and re.fullmatch(f" {DASH}", found["dash"])
        and (high <= low or rest[:1].islower())
    ):
        # As in "2 -3 to hit".
        high, rest = low, text[found.start("dash") + 1 :]
    elif found["high"] and not is_marked and found["dash"].endswith(" ") and high <= low:
        # As in "3 - 2 goblins", or "6- 2 harm".
        high, rest, is_marked, or_less = low, text[found.start("high") :], True, not found["dash"].startswith(" ")
    elif not found["high"] and found["low"] in ("00", "000"):
        low = high = 10 ** len(found["low"])
    before = (found["before"] or "").lower()
    step = {"<": -1, ">": 1}.get(before, 0)
    or_less, or_more = or_less or before in ("<", "<=", "≤", "up to"), bool(found["more"]) or before in (">", ">=", "≥")
    if is_marked:
        rest = re.sub(rf"^{DASH} (?=\S)", "", rest)
    return TableRow(low + step, high + step, rest, or_less, or_more), is_marked


def _usual_form(text: str) -> str:
    """Rewrites "(1-3) Rain", "1, 2, 3 Rain" and "1-3Rain"."""
    if (found := _BRACKETED.match(text)) and bare_range(found[1].strip()):
        text = f"{found[1].strip()}\t{text[found.end() :]}"
    if found := _RUN.match(text):
        numbers = [int(number) for number in re.findall("[0-9]+", found[0])]
        if all(later == number + 1 for number, later in pairwise(numbers)):
            text = f"{numbers[0]}-{numbers[-1]}{text[found.end() :]}"
    if (found := _GLUED.match(text)) and found[2].istitle():
        text = f"{found[1]}\t{text[found.end() :]}"
    return text


def bare_range(cell: str) -> TableRow | None:
    """If the cell holds a range and nothing else."""
    row = range_in(cell)[0]
    return row if row and not row.text else None


def _number(text: str) -> int:
    return int(text.replace("−", "-").replace("–", "-"))


def follows(row: TableRow, later: TableRow) -> bool:
    """On d66, 21 follows 16."""
    is_next_ten = row.high > 10 and row.high % 10 == 6 and later.low == row.high + 5
    return later.low == row.high + 1 or is_next_ten


def is_sequence(rows: list[TableRow | None]) -> bool:
    """Whether all are rows, and each follows the last."""
    return len(rows) > 1 and all(row and later and follows(row, later) for row, later in pairwise(rows))


def joined(text: str, more: str) -> str:
    """A hyphen at a break stays, since "half-elf" can't be told from "gob-lin"."""
    return text + more if re.search(r"\w-$", text[-2:]) else f"{text} {more}".strip()
