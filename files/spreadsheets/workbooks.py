"""Reading XLSX and ODS workbooks."""

import zlib
from datetime import date, time, timedelta
from io import BytesIO
from xml.parsers.expat import ExpatError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from files.spreadsheets import error_cells
from files.spreadsheets.workbook_size import MAX_UNPACKED, TOO_MUCH, WorkbookSize
from files.spreadsheets.worksheets import Worksheet, WorksheetRow, check_extent
from rules.engine.errors import Malformed

MAX_PARTS = 2000
MAX_SHEETS = 100
_DAMAGED = "That workbook is cut off or damaged. Save or download it again."
_FAULTS = (BadZipFile, zlib.error, ExpatError, EOFError, LookupError, ValueError, RuntimeError, OverflowError)


def _measured_copy(file: bytes) -> BytesIO:
    """A copy that holds only the parts that have been measured."""
    copy, measure = BytesIO(), WorkbookSize()
    with ZipFile(BytesIO(file)) as packed, ZipFile(copy, "w") as repacked:
        if not {"xl/workbook.xml", "content.xml"} & set(packed.namelist()):
            raise Malformed("That is a ZIP archive or some other document, not an XLSX or ODS spreadsheet.")
        named = {part.filename: part for part in packed.infolist()}
        parts = [part for name, part in named.items() if name.endswith((".xml", ".rels", "mimetype"))]
        if len(parts) > MAX_PARTS:
            raise Malformed(f"That workbook holds more than {MAX_PARTS:,} files, which is the limit.")
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise Malformed(TOO_MUCH)
        for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Malformed(_DAMAGED)
            with packed.open(part) as opened:
                content = error_cells.as_text(opened.read(part.file_size))
            if part.filename != "mimetype" and content:
                measure.take(content)
            elif content and b"spreadsheet" not in content[:100]:
                raise Malformed("That is an office document, but not a spreadsheet.")
            repacked.writestr(part.filename, content)
    copy.seek(0)
    return copy


def _text(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float() if value.is_integer():
            return str(int(value))
        case float():
            # Three decimals would pass for thousands.
            return f"{value:.4f}" if len(str(value).partition(".")[2]) == 3 else f"{value:.10g}"
        case date():
            return value.isoformat()[:10]
        case time() | timedelta():
            return str(value)
    return str(value).replace("\x00", "").strip()


def _worksheet(book: CalamineWorkbook, name: str) -> Worksheet:
    lines = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = (WorksheetRow(number, [_text(value) for value in line]) for number, line in enumerate(lines, 1))
    return Worksheet([row for row in rows if any(row.cells)], name, f"the sheet “{name}”")


def worksheets_of(file: bytes) -> list[Worksheet]:
    """A workbook's visible sheets."""
    try:
        book = CalamineWorkbook.from_filelike(_measured_copy(file))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if len(sheets) > MAX_SHEETS:
            raise Malformed(f"That workbook has more than {MAX_SHEETS} sheets, which is the limit.")
        worksheets, cells = [], 0
        for sheet in (sheet for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible):
            worksheets.append(_worksheet(book, sheet.name))
            # Again, since several sheets can name one part.
            check_extent(0, 0, cells := cells + sum(len(row.cells) for row in worksheets[-1].rows))
    except (*_FAULTS, CalamineError) as error:
        raise Malformed(_DAMAGED) from error
    except BaseException as error:
        # The reader is written in Rust, and its panics are of a class that can't be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise Malformed(_DAMAGED) from error
    return worksheets
