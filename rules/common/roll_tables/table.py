"""A table once it has been read: its dice, its rows, and where a total lands."""

import re
from collections.abc import Iterable
from random import Random
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.wording import figure, signed
from rules.engine import notation
from rules.engine.counting import Ways
from rules.engine.errors import Malformed
from rules.engine.events import Working
from rules.engine.formula import Formula
from rules.engine.rolls import Modifier

MAX_ROWS, MAX_RESULT, MAX_MODIFIER = 1000, 2000, 1000


def span(low: int, high: int) -> str:
    return figure(low) if low == high else f"{figure(low)}{' to ' if low < 0 else '–'}{figure(high)}"


def spans(numbers: Iterable[int]) -> str:
    """
    >>> spans([7, 1, 2, 3])
    '1–3, 7'
    """
    held = set(numbers)
    lows, highs = (sorted(number for number in held if number + step not in held) for step in (-1, 1))
    return ", ".join(map(span, lows[:6], highs[:6])) + (" and more" if len(lows) > 6 else "")


class TableRow(Struct, frozen=True, omit_defaults=True):
    low: int
    high: int
    text: str
    or_less: bool = False
    or_more: bool = False

    @property
    def label(self) -> str:
        return span(self.low, self.high) + (" or less" if self.or_less else "") + ("+" if self.or_more else "")

    def covers(self, total: int) -> bool:
        return (self.or_less or self.low <= total) and (self.or_more or total <= self.high)


class DiceTable(Struct, frozen=True, omit_defaults=True):
    dice: str
    rows: Annotated[tuple[TableRow, ...], Meta(min_length=1, max_length=MAX_ROWS)]
    warnings: tuple[str, ...] = ()
    """Where its paste may have been misread."""

    @property
    def formula(self) -> Formula:
        return notation.read(self.dice)

    @property
    def ways(self) -> Ways:
        return self.formula.ways

    @property
    def ends(self) -> tuple[int, int]:
        return min(row.low for row in self.rows), max(row.high for row in self.rows)

    def place_of(self, total: int) -> int | None:
        """Off either end is that end. Of rows that overlap the first wins, and in a gap there is none."""
        least, most = self.ends
        total = max(least, min(total, most))
        if 11 < total < 66 and str(self.formula) == "d66":
            # A modifier can carry tens and units to a number that they never show.
            total = min(number for number in self.ways if number >= total)
        return next((place for place, row in enumerate(self.rows) if row.covers(total)), None)

    def roll(self, random: Random, modifier: int = 0, typed: str = "") -> tuple[int, list[Working]]:
        if abs(modifier) > MAX_MODIFIER:
            raise Malformed(f"A modifier can be from {signed(-MAX_MODIFIER)} to {signed(MAX_MODIFIER)}.")
        rows = [self._typed(typed)] if typed else self.formula.roll(random)[1]
        if modifier:
            last, extra = rows[-1], Modifier("modifier", modifier, "")
            rows[-1] = replace(last, total=last.total + modifier, modifiers=(*last.modifiers, extra))
        return sum(row.total for row in rows), rows

    def _typed(self, text: str) -> Working:
        ways = self.ways
        if not re.fullmatch(r"[-−]?[0-9]{1,7}", text):
            raise Malformed(f"“{text[:20]}” isn't a number. Type what your {self.dice} came to.")
        total = int(text.replace("−", "-"))
        # Tens and units dice show their highest face as noughts.
        if total == 0 and 0 not in ways and max(ways) in (10, 100, 1000):
            total = max(ways)
        if total not in ways:
            raise Malformed(f"{self.dice} can't come to {figure(total)}. It gives {spans(ways)}.")
        return Working("", self.dice, total, [figure(total)], typed=True)
