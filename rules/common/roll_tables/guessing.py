"""Which dice a table is for, when the GM hasn't said."""

import re

from rules.common.roll_tables.table import Row, Table
from rules.engine.errors import Malformed

_SIZES = (4, 6, 8, 10, 12, 20, 100)
_DIE = r"[0-9]{0,3}d(?:[0-9]{1,4}|%)(?:k[hl]?[0-9]{0,2})?"
_FORMULA = re.compile(rf"(?<!\w){_DIE}(?: ?[-+−] ?(?:{_DIE}|[0-9]{{1,4}})){{0,3}}(?!\w)", re.IGNORECASE)


def dice_in(heading: str) -> str:
    """
    >>> dice_in("Weather (2d6), by day")
    '2d6'
    """
    found = _FORMULA.search(heading)
    try:
        dice = re.sub(r"(?i)d00\b", "d100", found[0]) if found else ""
        return dice if dice and Table(dice, ()).ways else ""
    except Malformed:
        return ""


def dice_for(rows: list[Row]) -> str:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    or_less, or_more = any(row.or_less for row in rows), any(row.or_more for row in rows)
    if low in range(11, 17) and high in range(61, 67) and all(0 < row.low % 10 < 7 for row in rows):
        return "d66"
    if 2 <= low <= 4 and high % low == 0 and high // low in _SIZES[:-1]:
        return f"{low}d{high // low}"
    if (low, high) in ((0, 9), (0, 99)) and not (or_less or or_more):
        return f"d{high + 1}-1"
    if high < 1 or (low > 1 and not or_less):
        return f"d{min(max(high - low + 1, 2), 1000)}{low - 1:+d}"
    if high in _SIZES or (low >= 1 and not or_more):
        return f"d{min(max(high, 2), 1000)}"
    # Rows beyond a common die are there for modifiers.
    smaller, larger = [size for size in _SIZES if size < high], [size for size in _SIZES if size > high]
    if smaller and (not larger or (high > 6 and high - smaller[-1] < larger[0] - high + (high == smaller[-1] + 1))):
        return f"d{smaller[-1]}"
    return f"d{larger[0]}"
