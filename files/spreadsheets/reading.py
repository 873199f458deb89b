"""What importing a sheet would do. Nothing here stores anything."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal, NamedTuple

from files.spreadsheets.cells import is_blank, quoted
from files.spreadsheets.columns import titled_columns
from files.spreadsheets.grids import MAX_ROWS, Row, folded
from files.spreadsheets.matching import Layout
from files.spreadsheets.outfitting import key_of
from files.spreadsheets.rows import RowReader
from rules.common.documents import plain
from rules.common.entries import Entry, Foe
from rules.common.setup import Document
from rules.engine.errors import Malformed
from rules.registry import AnySystem

Effect = Literal["new", "updates", "replaces", "unchanged"]


class Found(NamedTuple):
    row: int
    entry: Entry
    effect: Effect


class Refusal(NamedTuple):
    row: int
    column: str
    why: str

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.column}: {self.why}"


@dataclass
class Reading:
    found: list[Found] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    remarks: dict[str, list[int]] = field(default_factory=dict)
    """Each with the rows that it is about."""

    @property
    def changes(self) -> list[Entry]:
        return [one.entry for one in self.found if one.effect != "unchanged"]

    @property
    def notes(self) -> list[str]:
        return [f"{remark} {_where(rows)}".strip() for remark, rows in self.remarks.items()]


def _where(rows: list[int]) -> str:
    more = f" and {len(rows) - 5:,} more" * (len(rows) > 5)
    return f"(Row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:5]))}{more})" if rows else ""


def _check_whole(layout: Layout, rows: list[Row]) -> None:
    if len(rows) > MAX_ROWS:
        raise Malformed(f"That sheet has {len(rows):,} rows, and the limit is {MAX_ROWS:,}. Split it up.")
    shortest = min(max(layout.columns) + 1, *[len(row.cells) for row in [layout.header, *rows[:-1]]])
    if layout.grid.ends_abruptly and len(rows[-1].cells) < shortest:
        place = layout.label(len(rows[-1].cells))
        raise Malformed(f"That file looks cut off: row {rows[-1].number}, its last, stops before column {place}.")


class _Reader:
    def __init__(self, layout: Layout, system: AnySystem, catalogue: Sequence[Entry], starters: Container[str]) -> None:
        self.layout, self.starters, self.reading = layout, starters, Reading()
        self.rows = RowReader(layout, system, catalogue)
        self.name, self.ids = self.rows.places["name"], {entry.id for entry in catalogue}
        self.known = {key_of(entry.name): entry for entry in catalogue if entry.kind == layout.kind.kind}
        self.seen: dict[str, Found] = {}
        self.kinds = {folded(word): kind for kind in system.entry_types for word in (kind.kind, kind.noun, kind.plural)}
        headings = [(at, folded(cell)) for at, cell in enumerate(layout.header.cells) if at not in layout.columns]
        self.sorters = [at for at, heading in headings if heading in ("kind", "type", "category")]

    def take(self, row: Row) -> None:
        if all(map(is_blank, row.cells)) or row.cells == self.layout.header.cells:
            return
        if any(self.kinds.get(folded(row.cell(at))) not in (None, self.layout.kind) for at in self.sorters):
            self._remark(row, "Other kinds of entry are passed over. Import each kind in its turn.")
        elif any(row.cells[len(self.layout.header.cells) :]):
            why = "The row has more cells than the header. Put quotation marks round a cell with a comma in it."
            self._refuse(row, len(self.layout.header.cells), why)
        elif self.layout.kind is Foe and sum(map(bool, row.cells)) == 1:
            self._remark(row, "A row with one cell is taken for a subheading, and passed over.")
        elif is_blank(row.cell(self.name)):
            self._refuse(row, self.name, "It needs a name.")
        else:
            self._entry(row)

    def _entry(self, row: Row) -> None:
        key = key_of(re.sub(r"^'(?=[=+\-@])", "", row.cell(self.name)))
        old = self.known.get(key)
        is_stand_in = isinstance(old, Foe) and old.id in self.starters
        entry = self.rows.entry(row, self._base(key, old, is_stand_in))
        for place, why in self.rows.faults:
            self._refuse(row, place, why)
        if entry is None:
            return
        if (first := self.seen.get(key)) and first.entry == entry:
            self._remark(row, "A row that repeats an earlier one counts once.")
        elif first:
            self._refuse(row, self.name, f"Row {first.row} has another {quoted(entry.name)}. Rename one.")
        else:
            is_same = old is not None and plain(old) == plain(entry)
            effect: Effect = (
                "new" if old is None else "unchanged" if is_same else "replaces" if is_stand_in else "updates"
            )
            self.seen[key] = Found(row.number, entry, effect)
            for place, remark in self.rows.remarks:
                self._remark(row, f"{self.layout.columns[place].title}: {remark}")

    def _base(self, key: str, old: Entry | None, is_stand_in: bool) -> Document:
        """The GM's own wolf owes nothing to our starter of that name. A new id is the same each time."""
        if isinstance(old, Foe) and is_stand_in:
            return {"id": old.id, "emblem": old.emblem}
        if old:
            return dict(plain(old))
        id = f"{self.layout.kind.kind}:{key}"
        while (id := f"{re.sub(r'[^a-z0-9]+', '-', key)[:40]}-{sha256(id.encode()).hexdigest()[:10]}") in self.ids:
            pass
        return {"id": id}

    def _refuse(self, row: Row, place: int, why: str) -> None:
        self.reading.refusals.append(Refusal(row.number, self.layout.label(place), why))

    def _remark(self, row: Row, remark: str) -> None:
        self.reading.remarks.setdefault(remark, []).append(row.number)


def read(
    layout: Layout,
    system: AnySystem,
    catalogue: Sequence[Entry],
    starters: Container[str] = (),
    progress: Callable[[str, int, int], None] | None = None,
) -> Reading:
    """The layout must have no `doubts`. `starters` are the ids of the entries that nobody has edited."""
    _check_whole(layout, rows := layout.rows)
    reader = _Reader(layout, system, catalogue, starters)
    usual = titled_columns(system, system.columns.example) if layout.kind is Foe else []
    if absent := [column.title for column in usual if column.path not in reader.rows.places]:
        reader.reading.remarks[f"There is no column for {', '.join(absent)}."] = []
    for done, row in enumerate(rows):
        reader.take(row)
        if progress:
            progress("Reading the rows", done, len(rows))
    reader.reading.found = list(reader.seen.values())
    return reader.reading
