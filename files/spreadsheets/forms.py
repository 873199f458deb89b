"""The file stays in the browser, and is sent again with each correction. So nothing is kept until it is confirmed."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from django import forms

from campaigns.web.uploads import UploadField
from files.spreadsheets import column_mapping, file_types
from files.spreadsheets.column_mapping import ColumnMapping
from files.spreadsheets.columns import columns_of, kinds_of
from files.spreadsheets.worksheets import MAX_BYTES, Worksheet
from rules.common.entries import Entry
from rules.engine.errors import Malformed
from rules.registry import AnySystem


class SourceForm(forms.Form):
    file = UploadField(
        MAX_BYTES, "a spreadsheet", ".csv,.tsv,.txt,.xlsx,.ods", required=False, label="A CSV, TSV, XLSX or ODS file"
    )
    pasted = forms.Field(
        label="Or paste the cells, with their header",
        required=False,
        widget=forms.Textarea({"rows": 3, "wrap": "off", "spellcheck": "false"}),
    )

    def grids(self, system: AnySystem) -> list[Worksheet]:
        if not self.is_valid():
            raise Malformed(self.errors["file"][0])
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"] or ""
        if file is not None and pasted.strip():
            raise Malformed("There is both a file and pasted text. Empty the box, or reload the page to drop the file.")
        if file is not None:
            return file_types.grids_in(file.read(), system)
        if not pasted.strip():
            raise Malformed("Choose a file, or paste some cells.")
        return file_types.grids_pasted(pasted, system)


def _print(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:20]


def prints(grids: list[Worksheet], layout: ColumnMapping) -> dict[str, str]:
    """A preview carries these, to tell which of its choices still apply, and whether it is what is being confirmed."""
    book = _print([(grid.name, grid.rows[0]) for grid in grids])
    paths = {place: column.path for place, column in layout.columns.items()}
    return {
        "book": book,
        "of_sheet": _print(book, layout.grid.name),
        "of_header": _print(layout.kind.kind, layout.header.cells),
        "seen": _print(layout.kind.kind, layout.grid.rows, sorted(paths.items())),
    }


def chosen_layout(
    grids: list[Worksheet], system: AnySystem, sent: Mapping[str, str], catalogue: Sequence[Entry]
) -> ColumnMapping:
    """Our guess, with the GM's corrections. They outlast mending a cell and choosing the file again."""
    layout = column_mapping.guess(grids, system, catalogue=catalogue)
    if layout.parts:
        return layout
    if sent.get("book") == prints(grids, layout)["book"]:
        chosen = [grid for grid in grids if grid.name == sent.get("sheet")]
        layout = column_mapping.guess(chosen or grids, system, catalogue=catalogue)
    if sent.get("of_sheet") == prints(grids, layout)["of_sheet"]:
        kind = next((kind for kind in kinds_of(system) if kind.kind == sent.get("kind")), None)
        layout = column_mapping.guess([layout.grid], system, kind, catalogue)
    if sent.get("of_header") != prints(grids, layout)["of_header"]:
        return layout
    columns = columns_of(system, layout.kind)
    paths = {place: sent.get(f"column-{place}", "") for place in layout.places}
    return layout._replace(columns={place: columns[path] for place, path in paths.items() if path in columns})
