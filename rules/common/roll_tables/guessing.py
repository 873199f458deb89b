"""Which dice a table is for: those that its heading names, or those that its rows suggest."""

import re

from rules.common.roll_tables.lines import Line
from rules.common.roll_tables.table import TableRow
from rules.engine import notation
from rules.engine.errors import Malformed

SIZES = (4, 6, 8, 10, 12, 20, 100)
_DIE = r"[0-9]{0,3}d(?:[0-9]{1,4}|%|f)!?(?:(?:k[hl]?|d[hl])[0-9]{0,2})?"
_FORMULA = re.compile(rf"(?<!\w){_DIE}(?: ?[-+−*×] ?(?:{_DIE}|[0-9]{{1,4}})){{0,3}}(?!\w)", re.IGNORECASE)
_MOST_HEADINGS = 5


def dice_in(heading: str) -> str:
    """
    >>> dice_in("Weather (2D6), by day")
    '2d6'
    """
    try:
        # "Roll a d20!" is an exclamation.
        return str(notation.read(found[0].removesuffix("!"))) if (found := _FORMULA.search(heading)) else ""
    except Malformed:
        return ""


def dice_named(heading: list[Line]) -> str:
    """The nearest to the rows, since prose further up may speak of other dice."""
    return next(filter(None, (dice_in(line.text) for line in reversed(heading[-_MOST_HEADINGS:]))), "")


def totals_named(heading: list[Line], dice: str = "") -> list[int]:
    """What the GM's dice, or else the heading's, can roll. Empty if neither is known."""
    dice = dice or dice_named(heading)
    try:
        return sorted(notation.read(dice).ways) if dice else []
    except Malformed:
        return []


def one_die(sides: int) -> str:
    sides = min(max(sides, 2), notation.MAX_SIDES)
    return "d066" if sides == 66 else f"d{sides}"


def dice_for(rows: list[TableRow]) -> tuple[str, bool]:
    """The dice, and whether the rows leave no real doubt of them."""
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    or_less, or_more = any(row.or_less for row in rows), any(row.or_more for row in rows)
    is_closed = not (or_less or or_more)
    if low in range(11, 17) and high in range(61, 67) and all(0 < row.low % 10 < 7 for row in rows):
        return "d66", True
    if 2 <= low <= 4 and high % low == 0 and high // low in SIZES[:-1]:
        return f"{low}d{high // low}", high // low == 6
    if (low, high) in ((0, 9), (0, 99)) and is_closed:
        return f"d{high + 1}-1", True
    if (low, high) == (-4, 4):
        return "4dF", False
    if or_less and or_more and 2 <= low <= 6 and 9 <= high <= 13:
        return "2d6", False
    if high < 1 or (is_closed and low < 0) or (low > 1 and not or_less):
        return f"{one_die(high - low + 1)}{low - 1:+d}", False
    if high in SIZES or (low >= 1 and not or_more):
        is_counted = is_closed and all(row.low == row.high for row in rows)
        return one_die(high), low <= 1 and (high in SIZES or is_counted)
    # Rows beyond a common die are there for modifiers.
    smaller, larger = [size for size in SIZES if size < high], [size for size in SIZES if size > high]
    if smaller and (not larger or (high > 6 and high - smaller[-1] < larger[0] - high + (high == smaller[-1] + 1))):
        return f"d{smaller[-1]}", False
    return f"d{larger[0]}", False
