"""Spreadsheets as people save them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

from files.spreadsheets import column_mapping, file_types, import_preview
from rules.engine.errors import Malformed
from rules.registry import SYSTEMS

HEADER = ["Name", "Prowess", "Toughness", "Mind", "Charm", "Melee", "Lethality", "Reach", "Armor", "Shield"]
FOES = [["Écorcheur", 9, 8, 6, 5, "Expert", 2, 1, 3, 1], ["Bog hound", 7, 5, 3, 2, "Trained", 0, -1, 0, "no"]]


def text(rows=(HEADER, *FOES), between=",", end="\n"):
    return "".join(between.join(map(str, row)) + end for row in rows)


def xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def ods(rows):
    """With the empty rows to the sheet's end that LibreOffice writes."""
    book, table = OpenDocumentSpreadsheet(), Table(name="Foes")
    for row in rows:
        table.addElement(line := TableRow())
        for value in row:
            kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            line.addElement(cell := TableCell(**kind))
            cell.addElement(P(text=str(value)))
        line.addElement(TableCell(numbercolumnsrepeated=16000))
    table.addElement(rest := TableRow(numberrowsrepeated=1_048_000))
    rest.addElement(TableCell(numbercolumnsrepeated=16384))
    book.spreadsheet.addElement(table)
    book.write(file := BytesIO())
    return file.getvalue()


def altered(workbook, old, new):
    with ZipFile(BytesIO(workbook)) as before, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as after:
        assert any(old in before.read(name) for name in before.namelist())
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new, 1))
    return file.getvalue()


def read(file, system="steel-age", added=()):
    """Into a new campaign, to which these entries have been added."""
    system = SYSTEMS[system]
    catalogue = list((system.starters | {entry.id: entry for entry in added}).values())
    sheets = file_types.worksheets_in(file.encode() if isinstance(file, str) else file, system)
    mapping = column_mapping.guess(sheets, system, catalogue=catalogue)
    if doubts := list(column_mapping.open_questions(mapping, system)):
        raise Malformed(" ".join(doubts))
    return import_preview.read(mapping, system, catalogue, system.starters.keys() - {entry.id for entry in added})


def entries(file, system="steel-age", added=()):
    outcome = read(file, system, added)
    assert outcome.refusals == []
    return [one.entry for one in outcome.found]
