"""Reading worksheets from a file of any supported type, or from pasted text."""

from files.spreadsheets import delimited, workbooks
from files.spreadsheets.columns import known_headings
from files.spreadsheets.worksheets import MAX_BYTES, Worksheet
from rules.common.decoding import NotText, decode_and_name
from rules.common.file_checks import check_size, kind_of
from rules.engine.errors import Malformed
from rules.registry import AnySystem


def _filled(sheets: list[Worksheet]) -> list[Worksheet]:
    if not (sheets := [worksheet for worksheet in sheets if worksheet.rows]):
        raise Malformed("That sheet is empty.")
    return sheets


def worksheets_in(file: bytes, system: AnySystem) -> list[Worksheet]:
    check_size(len(file), MAX_BYTES, "a spreadsheet")
    if file.startswith(b"PK\x03\x04"):
        return _filled(workbooks.worksheets_of(file))
    if kind := kind_of(file):
        raise Malformed(f"That is {kind}. A spreadsheet must be CSV, TSV, XLSX or ODS, with no password.")
    try:
        # Old DOS programs end a file with Ctrl-Z.
        text, encoding = decode_and_name(file.removesuffix(b"\x1a"))
    except NotText as error:
        raise Malformed(delimited.NOT_A_SPREADSHEET) from error
    worksheet = delimited.worksheet_of(text, known_headings(system), "text")
    # A few accents are too little to tell one code page from another for sure.
    if not (text.isascii() or encoding.lower().startswith("utf")):
        worksheet = worksheet._replace(
            note=f"It was read as {encoding}. If any letter is wrong, save it as “CSV UTF-8”."
        )
    return _filled([worksheet])


def worksheets_pasted(text: str, system: AnySystem) -> list[Worksheet]:
    return _filled([delimited.worksheet_of(f"{text}\n", known_headings(system), "pasted text")])
