"""What importing a sheet would do. Nothing here stores anything."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from files.spreadsheets import details_column
from files.spreadsheets.cells import is_blank, quoted
from files.spreadsheets.column_mapping import ColumnMapping, missing
from files.spreadsheets.columns import nouns_of, titled_columns
from files.spreadsheets.entry_ids import EntryIds
from files.spreadsheets.row_reader import RowReader
from files.spreadsheets.worksheets import MAX_COLUMNS, MAX_ROWS, WorksheetRow, folded
from rules.common.documents import plain
from rules.common.entries import Entry, Foe
from rules.engine.errors import Malformed
from rules.registry import AnySystem

Effect = Literal["new", "updates", "replaces", "unchanged"]
_TOTALS = {
    folded(word)
    for words in (
        "total totals subtotal grandtotal sum average averages avg mean median minimum maximum",
        "summe gesamt mittelwert durchschnitt somme moyenne suma promedio razem średnia итого всего среднее",
    )
    for word in words.split()
}


class AcceptedRow(NamedTuple):
    row: int
    entry: Entry
    effect: Effect


class RefusedRow(NamedTuple):
    row: int
    column: str
    why: str

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.column}: {self.why}"


@dataclass
class ImportPreview:
    found: list[AcceptedRow] = field(default_factory=list)
    refusals: list[RefusedRow] = field(default_factory=list)
    remarks: dict[str, list[int]] = field(default_factory=dict)
    """Each with the rows that it is about."""

    @property
    def changes(self) -> list[Entry]:
        return [one.entry for one in self.found if one.effect != "unchanged"]

    @property
    def notes(self) -> list[str]:
        return [f"{remark} {_where(rows)}".strip() for remark, rows in self.remarks.items()]


def _where(rows: list[int]) -> str:
    more = f" and {len(rows) - 5:,} more" if len(rows) > 5 else ""
    return f"({'Rows' if len(rows) > 1 else 'Row'} {', '.join(map(str, rows[:5]))}{more})" if rows else ""


def _check_whole(mapping: ColumnMapping, rows: list[WorksheetRow]) -> None:
    if len(rows) > MAX_ROWS:
        raise Malformed(f"That sheet has {len(rows):,} rows, and the limit is {MAX_ROWS:,}. Split it up.")
    shortest = min(
        max(mapping.columns, default=MAX_COLUMNS) + 1, *[len(row.cells) for row in [mapping.header, *rows[:-1]]]
    )
    if mapping.worksheet.ends_abruptly and len(rows[-1].cells) < shortest:
        place = mapping.label(len(rows[-1].cells))
        raise Malformed(f"That file looks cut off: row {rows[-1].number}, its last, stops before column {place}.")


class _WorksheetReader:
    def __init__(
        self,
        mapping: ColumnMapping,
        system: AnySystem,
        catalogue: Sequence[Entry],
        starters: Container[str],
        preview: ImportPreview,
    ) -> None:
        self.mapping, self.system, self.starters, self.preview = mapping, system, starters, preview
        self.rows, self.missing = RowReader(mapping, system, catalogue), missing(mapping, system)
        self.name = self.rows.places["name"]
        self.ids = EntryIds(
            mapping.kind, catalogue, {details_column.id_in(self._details_cell(row)) for row in mapping.rows}
        )
        self.seen: dict[str, AcceptedRow] = {}
        """By id."""
        self.kinds = {word: kind for kind in system.entry_types for word in nouns_of(kind)}
        headings = [(at, folded(cell)) for at, cell in enumerate(mapping.header.cells) if at not in mapping.columns]
        self.sorters = [at for at, heading in headings if heading in ("kind", "type", "category")]

    def take(self, row: WorksheetRow) -> None:
        if all(map(is_blank, row.cells)) or row.cells == self.mapping.header.cells:
            return
        name = row.cell(self.name)
        if any(self.kinds.get(folded(row.cell(at))) not in (None, self.mapping.kind) for at in self.sorters):
            self._remark(row, "Other kinds of entry are skipped. Import one kind at a time.")
        elif any(row.cells[len(self.mapping.header.cells) :]):
            why = "The row has more cells than the header. Put quotation marks round a cell with a comma in it."
            self._refuse(row, len(self.mapping.header.cells), why)
        elif folded(name) in _TOTALS and not self.ids.existing(name) and not self._details_cell(row):
            self._remark(row, f"{quoted(name)} is taken for a row of totals, and skipped.")
        elif self.mapping.kind is Foe and sum(map(bool, row.cells)) == 1:
            self._remark(row, "A row with one cell is taken for a subheading, and skipped.")
        elif is_blank(name) and not (name and self._details_cell(row)):
            self._refuse(row, self.name, "It needs a name.")
        else:
            self._entry(row)

    def _details_cell(self, row: WorksheetRow) -> str:
        return "" if self.mapping.details is None else row.cell(self.mapping.details)

    def _entry(self, row: WorksheetRow) -> None:
        name = row.cell(self.name)
        try:
            said = details_column.read(self._details_cell(row))
            old = self.ids.existing(name, said.get("id"))
            before = (
                details_column.document_of(old, self.system) if old else {"id": self.ids.new_id(name, said.get("id"))}
            )
            base = details_column.applied(said, before, self.mapping.kind, self.system) if said else before
        except Malformed as error:
            self._refuse(row, self.mapping.details or 0, str(error))
            return
        if self.missing and not old:
            self._refuse(row, self.name, f"No foe has this name, and a new one needs {', '.join(self.missing)}.")
            return
        effect: Effect = "updates" if old else "new"
        # The GM's own wolf owes nothing to our starter of that name.
        if isinstance(old, Foe) and old.id in self.starters and not self.missing:
            base, effect = {"id": old.id, "emblem": old.emblem}, "replaces"
        entry = self.rows.entry(row, base, is_fresh=effect != "updates" and not said)
        for place, why in self.rows.faults:
            self._refuse(row, place, why)
        if entry:
            self._keep(row, AcceptedRow(row.number, entry, "unchanged" if plain(entry) == before else effect))

    def _keep(self, row: WorksheetRow, found: AcceptedRow) -> None:
        if (first := self.seen.setdefault(found.entry.id, found)) is found:
            for place, remark in self.rows.remarks:
                self._remark(row, f"{self.mapping.columns[place].title}: {remark}")
        elif first.entry == found.entry:
            self._remark(row, "A row that repeats an earlier one counts once.")
        else:
            self._refuse(row, self.name, f"Row {first.row} has another {quoted(found.entry.name)}. Rename one.")

    def _refuse(self, row: WorksheetRow, place: int, why: str) -> None:
        self.preview.refusals.append(RefusedRow(row.number, self.mapping.label(place), why))

    def _remark(self, row: WorksheetRow, remark: str) -> None:
        self.preview.remarks.setdefault(remark, []).append(row.number)


def read(
    mapping: ColumnMapping,
    system: AnySystem,
    catalogue: Sequence[Entry],
    starters: Container[str] = (),
    progress: Callable[[str, int, int], None] | None = None,
) -> ImportPreview:
    """Read every row into a preview.

    The layout must have no `doubts`. `starters` are the ids of the entries that nobody has edited.
    """
    _check_whole(mapping, rows := mapping.rows)
    preview, done = ImportPreview(), count()
    if mapping.worksheet.note:
        preview.remarks[mapping.worksheet.note] = []
    usual = titled_columns(system, system.columns.example) if mapping.kind is Foe and not mapping.parts else []
    if absent := [column.title for column in usual if column not in mapping.columns.values()]:
        preview.remarks[f"There is no column for {', '.join(absent)}."] = []
    for part in mapping.parts or [mapping]:
        known = [*catalogue, *preview.changes]
        reader = _WorksheetReader(part, system, known, () if mapping.parts else starters, preview)
        for row in part.rows:
            reader.take(row)
            if progress:
                progress("Reading the rows", next(done), len(rows))
        preview.found += reader.seen.values()
    if mapping.parts:
        preview.refusals += _of_no_kind(mapping, system)
        if unread := ", ".join(map(mapping.label, mapping.unread)):
            preview.remarks[f"These columns aren't read: {unread}."] = []
    preview.refusals.sort(key=lambda refusal: refusal.row)
    return preview


def _of_no_kind(mapping: ColumnMapping, system: AnySystem) -> list[RefusedRow]:
    taken, place = {row.number for part in mapping.parts for row in part.rows}, mapping.place_of("Kind") or 0
    why = f"Its kind must be one of: {', '.join(kind.noun for kind in system.entry_types)}."
    return [RefusedRow(row.number, mapping.label(place), why) for row in mapping.rows if row.number not in taken]
