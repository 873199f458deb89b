"""How likely each row is, and what is amiss with a table."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from typing import NamedTuple

from rules.common.roll_tables.table import DiceTable, TableRow, spans


class Chance(NamedTuple):
    row: TableRow
    share: Fraction

    @property
    def percent(self) -> str:
        return percent(self.share)

    @property
    def odds(self) -> str:
        """Empty if the fraction is too long to read."""
        share = self.share
        return f"{share.numerator} in {share.denominator}" if 0 < share < 1 and share.denominator < 10_000 else ""


class Survey(NamedTuple):
    chances: list[Chance]
    faults: list[str]
    """The table's own warnings, then its gaps and overlaps."""


def percent(share: Fraction) -> str:
    """To a tenth, and never rounded to a certainty that it isn't."""
    tenths = round(share * 1000)
    if 0 < share < 1 and tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"


def survey(table: DiceTable) -> Survey:
    ways, (least, most) = table.ways, table.ends
    totals, everything = sorted(ways), ways.total()
    free, shared, chances = set(totals), set[int](), []
    for row in table.rows:
        start = 0 if row.or_less or row.low == least else bisect_left(totals, row.low)
        covered = totals[start : None if row.or_more or row.high == most else bisect_right(totals, row.high)]
        shared.update(covered if not free else set(covered) - free)
        chances.append(Chance(row, Fraction(sum(ways[total] for total in free.intersection(covered)), everything)))
        free.difference_update(covered)
    below = [] if any(row.or_less for row in table.rows) else totals[: bisect_left(totals, least)]
    above = [] if any(row.or_more for row in table.rows) else totals[bisect_right(totals, most) :]
    lost = percent(Fraction(sum(ways[total] for total in free), everything))
    twice = [total for total in shared if least <= total <= most]
    beyond = [row.label for row in table.rows if row.low > totals[-1] and not row.or_less and row.low != least]
    beyond += [row.label for row in table.rows if row.high < totals[0] and not row.or_more and row.high != most]
    faults = {
        f"A gap: no row covers {spans(free)}, so {lost} of rolls will have no result.": free,
        f"An overlap: more than one row covers {spans(twice)}. The first of them wins.": twice,
        f"{table.dice} can roll {spans(below)}, below every row. That counts as the lowest.": below,
        f"{table.dice} can roll {spans(above)}, above every row. That counts as the highest.": above,
        f"Only a modifier can reach {', '.join(beyond[:6])}{' and more' if len(beyond) > 6 else ''}.": beyond,
    }
    return Survey(chances, [*table.warnings, *[fault for fault, applies in faults.items() if applies]])
