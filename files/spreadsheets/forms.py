"""The form for importing a spreadsheet, and the GM's corrections to its preview.

The file stays in the browser, and is sent again with each correction. So nothing is kept until it is confirmed.
"""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from django import forms

from campaigns.web.uploads import UploadField, file_in
from files.spreadsheets import column_mapping, file_types
from files.spreadsheets.column_mapping import ColumnMapping
from files.spreadsheets.columns import kinds_of, readable_columns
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

    def sheets(self, system: AnySystem) -> list[Worksheet]:
        file, pasted = file_in(self), self.cleaned_data["pasted"] or ""
        if file is not None and pasted.strip():
            raise Malformed("There is both a file and pasted text. Empty the box, or reload the page to drop the file.")
        if file is not None:
            return file_types.worksheets_in(file.read(), system)
        if not pasted.strip():
            raise Malformed("Choose a file, or paste some cells.")
        return file_types.worksheets_pasted(pasted, system)


def _fingerprint(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:20]


def fingerprints(sheets: list[Worksheet], mapping: ColumnMapping) -> dict[str, str]:
    """Fingerprints of the sheet and its mapping.

    A preview carries these, to tell which of its choices still apply, and whether it is what is being confirmed.
    """
    book = _fingerprint([(worksheet.name, worksheet.rows[0]) for worksheet in sheets])
    paths = {place: column.path for place, column in mapping.columns.items()}
    return {
        "book": book,
        "of_sheet": _fingerprint(book, mapping.worksheet.name),
        "of_header": _fingerprint(mapping.kind.kind, mapping.header.cells),
        "seen": _fingerprint(mapping.kind.kind, mapping.worksheet.rows, sorted(paths.items())),
    }


def chosen_mapping(
    sheets: list[Worksheet], system: AnySystem, sent: Mapping[str, str], catalogue: Sequence[Entry]
) -> ColumnMapping:
    """Our guess, with the GM's corrections. They outlast mending a cell and choosing the file again."""
    mapping = column_mapping.guess(sheets, system, catalogue=catalogue)
    if mapping.parts:
        return mapping
    if sent.get("book") == fingerprints(sheets, mapping)["book"]:
        chosen = [worksheet for worksheet in sheets if worksheet.name == sent.get("sheet")]
        mapping = column_mapping.guess(chosen or sheets, system, catalogue=catalogue)
    if sent.get("of_sheet") == fingerprints(sheets, mapping)["of_sheet"]:
        kind = next((kind for kind in kinds_of(system) if kind.kind == sent.get("kind")), None)
        mapping = column_mapping.guess([mapping.worksheet], system, kind, catalogue)
    if sent.get("of_header") != fingerprints(sheets, mapping)["of_header"]:
        return mapping
    columns = readable_columns(system, mapping.kind)
    paths = {place: sent.get(f"column-{place}", "") for place in mapping.places}
    return mapping._replace(columns={place: columns[path] for place, path in paths.items() if path in columns})
