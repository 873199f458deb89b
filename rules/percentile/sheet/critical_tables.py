"""The Critical and Oops! tables, which a GM can edit (PC-21, PC-22)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from rules.common.entries import Entry
from rules.common.setup import Name
from rules.engine.errors import Malformed
from rules.percentile.sheet.hit_locations import Part

Few = Annotated[int, Meta(ge=0, le=50)]
Bound = Annotated[int, Meta(ge=1, le=999)]
Harm = Annotated[
    Literal["none", "sore", "useless"],
    Meta(title="The part is", extra={"choices": {"none": "Usable", "sore": "At −10", "useless": "Useless"}}),
]
_MISHAPS = {
    "none": "None",
    "winded": "−10 to the next Test",
    "exposed": "+20 to be hit",
    "dropped": "Drops the weapon",
    "flustered": "Loses all Advantage",
    "opening": "Engaged enemies gain 1 Advantage",
    "reeling": "Loses the next turn",
    "senseless": "Passes out, at 0 Wounds",
}
Mishap = Literal["none", "winded", "exposed", "dropped", "flustered", "opening", "reeling", "senseless"]
_FUMBLES = _MISHAPS | {"wild": "Strikes an adjacent ally"}
"""A Critical Wound can't strike anyone, or two allies could trade them for ever."""


class ResultRow(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    low: Annotated[Bound, Meta(title="From")]
    high: Annotated[Bound | None, Meta(title="To")] = None
    name: Name
    text: Annotated[str, Meta(max_length=200)] = ""
    wounds: Few = 0
    bleeding: Few = 0
    stunned: Few = 0
    prone: bool = False
    fatal: bool = False


class CriticalRow(ResultRow, frozen=True, kw_only=True):
    harm: Harm = "none"
    mishap: Annotated[Mishap, Meta(extra={"choices": _MISHAPS})] = "none"


class OopsRow(ResultRow, frozen=True, kw_only=True):
    mishap: Annotated[Literal[Mishap, "wild"], Meta(extra={"choices": _FUMBLES})] = "none"


R = TypeVar("R", bound=ResultRow)


def row_at(rows: Sequence[R], roll: int) -> R:
    return next(row for row in rows if row.low <= roll <= (row.high or roll))


def _last_of(rows: Sequence[ResultRow]) -> ResultRow:
    """The highest row, once it is sure that every roll below it has exactly one."""
    if not rows:
        raise Malformed("A table needs at least one row.")
    rows = sorted(rows, key=lambda row: row.low)
    if rows[0].low != 1:
        raise Malformed(f"There is a gap: the first row, “{rows[0].name}”, must start at 1.")
    for row in rows:
        if row.high and row.high < row.low:
            raise Malformed(f"“{row.name}” runs backwards, from {row.low} to {row.high}.")
    for row, following in pairwise(rows):
        if row.high is None or row.high >= following.low:
            raise Malformed(f"“{row.name}” and “{following.name}” overlap: both cover {following.low}.")
        if row.high + 1 < following.low:
            raise Malformed(f"There is a gap between “{row.name}” and “{following.name}”: no row has {row.high + 1}.")
    return rows[-1]


def _summary(rows: Sequence[ResultRow]) -> str:
    return ", ".join(f"{row.low}{f'–{row.high}' if row.high else '+'} {row.name}" for row in rows)


class CriticalTable(Entry, frozen=True, kw_only=True):
    kind, noun, plural = "critical-table", "Critical table", "Critical tables"

    part: Annotated[Part, Meta(description="Of several tables for one part, the first by name is used.")] = "body"
    rows: Annotated[tuple[CriticalRow, ...], Meta(max_length=40, description="Leave the last row's “To” empty.")] = ()

    def __post_init__(self) -> None:
        if (last := _last_of(self.rows)).high:
            raise Malformed(f"A Critical roll has no upper limit. Leave “To” empty in the last row, “{last.name}”.")

    @property
    def summary(self) -> str:
        return _summary(self.rows)


class OopsTable(Entry, frozen=True, kw_only=True):
    kind, noun, plural = "oops-table", "Oops! table", "Oops! tables"

    rows: Annotated[
        tuple[OopsRow, ...], Meta(max_length=40, description="1 to 100. Of several tables, the first by name is used.")
    ] = ()

    def __post_init__(self) -> None:
        if (last := _last_of(self.rows)).low > 100 or last.high not in (None, 100):
            raise Malformed(f"Oops! is rolled on a d100, so the last row, “{last.name}”, must end at 100.")

    @property
    def summary(self) -> str:
        return _summary(self.rows)
