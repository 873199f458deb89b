"""One line of a paste: the range that it may start with, and the rest."""

import re
import unicodedata
from typing import NamedTuple

from rules.common.roll_tables.table import Row

_UNSEEN = dict.fromkeys([*range(9), *range(14, 32), 127, 0xAD, 0x200B, 0xFEFF, *range(0xD800, 0xE000)])
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_DASH = "[-‐‑‒–—−]"
_NUMBER = r"[-−–+]?[0-9]{1,4}"
_RANGE = re.compile(
    rf"""(?P<before><=?|>=?|≤|≥|up\ to)?\ ?(?P<low>{_NUMBER})
    (?:(?P<dash>\ ?(?:{_DASH}|to|\.\.)\ ?)(?P<high>{_NUMBER}))?%?
    (?:(?P<more>\ ?\+|\ (?:or|and)\ (?:more|higher|greater|above|over|up))
      |(?P<less>\ (?:or|and)\ (?:less|lower|fewer|below|under)|{_DASH}(?=\t)))?
    (?:(?P<mark>[.):]?\t|[.):](?:\ |$)|\ {_DASH}\ )|\ |$)""",
    re.VERBOSE | re.IGNORECASE,
)


class Line(NamedTuple):
    number: int
    """Its place in the paste, from 1."""
    text: str
    """Its cells are parted by tabs."""
    row: Row | None
    """What it is, if the number at its start is the table's."""
    is_marked: bool = False
    """Whether more than a space parts that number from the rest."""


def lines_of(paste: str) -> list[Line]:
    lines = []
    for number, raw in enumerate(paste.translate(_UNSEEN | _LIGATURES).splitlines(), 1):
        cells = (" ".join(cell.split()) for cell in re.split(r"[\t|]", raw))
        text = "\t".join(filter(None, cells))
        # Markdown rules a line under its heading.
        if text.strip("-:=+_\t "):
            lines.append(line_of(number, text))
    return lines


def line_of(number: int, text: str) -> Line:
    if not (found := _RANGE.match(text)):
        return Line(number, text, None)
    low, high = _number(found["low"]), _number(found["high"] or found["low"])
    rest, is_marked = text[found.end() :].strip(), bool(found["mark"])
    if found["high"] and not found["high"].strip("0") and low > 0:
        high = 10 ** len(found["high"])
    elif high < low and found["dash"].startswith(" ") and not is_marked:
        # As in "3 - 2 goblins".
        high, rest, is_marked = low, text[found.start("high") :], True
    elif not found["high"] and found["low"] in ("00", "000"):
        low = high = 10 ** len(found["low"])
    before = (found["before"] or "").lower()
    step = {"<": -1, ">": 1}.get(before, 0)
    or_less, or_more = before in ("<", "<=", "≤", "up to"), before in (">", ">=", "≥")
    or_less, or_more = or_less or bool(found["less"]), or_more or bool(found["more"])
    return Line(number, text, Row(low + step, high + step, rest, or_less, or_more), is_marked)


def _number(text: str) -> int:
    return int(text.replace("−", "-").replace("–", "-"))


def joined(text: str, more: str) -> str:
    """A hyphen at a break stays, since "half-elf" can't be told from "gob-lin"."""
    return text + more if re.search(r"\w-$", text[-2:]) else f"{text} {more}".strip()
