"""Finding the header, what the sheet lists, and which column is which."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from files.spreadsheets.cells import quoted
from files.spreadsheets.columns import Column, by_heading, columns_of, kinds_of, titled_columns
from files.spreadsheets.grids import HEADER_WITHIN, MAX_COLUMNS, Grid, Row, folded, letters
from rules.common.entries import Entry, Foe
from rules.registry import AnySystem


class Layout(NamedTuple):
    grid: Grid
    kind: type[Entry]
    header: Row
    columns: Mapping[int, Column]
    """By place in the row."""

    @property
    def rows(self) -> list[Row]:
        return [row for row in self.grid.rows if row.number > self.header.number]

    @property
    def places(self) -> list[int]:
        """Of the columns that hold anything."""
        rows = [self.header, *self.rows]
        return [at for at in range(min(len(self.header.cells), MAX_COLUMNS)) if any(row.cell(at) for row in rows)]

    def label(self, place: int) -> str:
        heading = " ".join(self.header.cell(place)[:40].split())
        return f"{letters(place)} ({heading})" if heading else letters(place)


def _matched(row: Row, headings: Mapping[str, Column]) -> dict[int, Column]:
    found = {at: headings[key] for at, cell in enumerate(row.cells[:MAX_COLUMNS]) if (key := folded(cell)) in headings}
    # "Creature" or "Item" is the name only if nothing is called that outright.
    if any(folded(row.cells[at]) == "name" for at in found):
        return {at: one for at, one in found.items() if one.path != "name" or folded(row.cells[at]) == "name"}
    return found


def _layout(grid: Grid, system: AnySystem, kind: type[Entry]) -> Layout:
    headings, first = by_heading(system, kind), grid.rows[:HEADER_WITHIN]
    header = max(first, key=lambda row: len({one.path for one in _matched(row, headings).values()}))
    if len(_matched(header, headings)) < 2:
        fullest = max(sum(map(bool, row.cells)) for row in first)
        header = next(row for row in first if 2 * sum(map(bool, row.cells)) > fullest)
    return Layout(grid, kind, header, _matched(header, headings))


def _merit(layout: Layout, system: AnySystem) -> tuple[int, int, bool]:
    """Foes have so many columns that they would suit any list. They win with one that only a foe would have.

    Gear must account for half of the headings, or another game's bestiary would pass for weapons.
    """
    paths = {one.path for one in layout.columns.values()}
    if layout.kind is Foe:
        is_sure = any(one.path in paths for one in titled_columns(system, system.columns.needed))
        return 4 if is_sure else 1, len(paths), False
    is_named = folded(layout.grid.name) in (folded(layout.kind.plural), folded(layout.kind.noun))
    is_template = paths == columns_of(system, layout.kind).keys()
    is_likely = bool(paths - {"name", "text"}) and 2 * len(paths) >= sum(map(bool, layout.header.cells))
    return 3 if is_named else 2 if is_likely or is_template else 0, len(paths), is_template


def guess(grids: Sequence[Grid], system: AnySystem, kind: type[Entry] | None = None) -> Layout:
    layouts = [_layout(grid, system, one) for grid in grids for one in ([kind] if kind else kinds_of(system))]
    return max(layouts, key=lambda layout: _merit(layout, system))


def doubts(layout: Layout, system: AnySystem) -> Iterator[str]:
    """What must be settled before any row can be read."""
    first: dict[str, int] = {}
    for place, column in layout.columns.items():
        if first.setdefault(column.path, place) != place:
            both = f"{layout.label(first[column.path])} and {layout.label(place)}"
            yield f"Row {layout.header.number}: columns {both} are both {column.title}. Keep one."
    needed = [columns_of(system, layout.kind)["name"]]
    needed += titled_columns(system, system.columns.needed) if layout.kind is Foe else []
    if missing := [column.title for column in needed if column.path not in first]:
        strange = [quoted(cell) for at, cell in enumerate(layout.header.cells) if cell and at not in layout.columns]
        known = f" These headings aren't known: {', '.join(strange[:12])}." * bool(strange)
        yield f"Row {layout.header.number}, taken as the header, has no column for {', '.join(missing)}.{known}"
    if not layout.rows:
        yield f"There are no rows under the header in row {layout.header.number}."
