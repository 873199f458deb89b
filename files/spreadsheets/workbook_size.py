"""A workbook's size, taken before it is opened: the reader sets memory aside for every cell up to the farthest."""

import re
from xml.parsers import expat

from files.spreadsheets.worksheets import MAX_CELLS, check_extent
from rules.common.file_checks import MAX_DEPTH, MB
from rules.engine.errors import Malformed

MAX_UNPACKED = 80 * MB
TOO_MUCH = f"That file unpacks to more than {MAX_UNPACKED // MB} MB, which is the limit."


def _position(reference: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([A-Z]{1,4})([0-9]{1,9})", reference.upper())):
        raise ValueError(reference)
    return int(found[2]), sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(found[1])))


def _count(text: str) -> int:
    return max(1, int(text))


def _refuse_entities(*declared: object) -> None:
    raise Malformed("That workbook defines entities of its own, which no spreadsheet program does.")


class WorkbookSize:
    """Measures XLSX and ODS alike. Shared strings must come before the sheets that use them."""

    def __init__(self) -> None:
        self.elements = self.depth = self.area = self.text = 0
        self.row = self.column = self.height = self.width = 0
        self.tall = self.copies = 1
        self.shared: list[int] = []
        self.is_shared, self.index = False, ""

    def take(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.EntityDeclHandler = _refuse_entities
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._words
        parser.Parse(xml, True)
        self._next_sheet()

    def _start(self, tag: str, said: dict[str, str]) -> None:
        self.elements, self.depth = self.elements + 1, self.depth + 1
        if self.elements > MAX_CELLS or self.depth > MAX_DEPTH:
            raise Malformed(f"That workbook has more than {MAX_CELLS:,} parts, or nests them over {MAX_DEPTH} deep.")
        match tag.rpartition(":")[2]:
            case "c":
                self.row, self.column = _position(said["r"]) if "r" in said else (self.row, self.column + 1)
                self.is_shared, self.index = said.get("t") == "s", ""
            case "v" | "is":
                self._filled()
            case "row":
                self.row, self.column = _count(said["r"]) if "r" in said else self.row + 1, 0
            case "table-row":
                self.tall = _count(said.get("table:number-rows-repeated", "1"))
                self.row, self.column = self.row + self.tall, 0
            case "table-cell" | "covered-table-cell":
                self._repeated_cell(said)
            case other:
                self._rarer(other, said)

    def _repeated_cell(self, said: dict[str, str]) -> None:
        wide = _count(said.get("table:number-columns-repeated", "1"))
        self.column += wide
        if values := [value for key, value in said.items() if "value" in key or "formula" in key]:
            self.copies = self.tall * wide
            self._filled()
            self._grow(sum(map(len, values)))

    def _rarer(self, tag: str, said: dict[str, str]) -> None:
        if tag == "si":
            self.shared.append(0)
        elif tag == "s":
            self._grow(_count(said.get("text:c", "1")))
        elif tag == "sst":
            check_extent(0, 0, _count(said.get("uniqueCount", "1")))

    def _filled(self) -> None:
        if self.row > self.height or self.column > self.width:
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            check_extent(self.height, self.width, self.area + self.height * self.width)

    def _words(self, text: str) -> None:
        self._grow(len(text))
        if self.is_shared:
            self.index += text
        elif self.shared and not self.row:
            self.shared[-1] += len(text)

    def _grow(self, length: int) -> None:
        self.text += length * self.copies
        if self.text > MAX_UNPACKED:
            raise Malformed(TOO_MUCH)

    def _end(self, tag: str) -> None:
        self.depth -= 1
        name = tag.rpartition(":")[2]
        if name == "v" and self.is_shared and self.index:
            self._grow(self.shared[int(self.index)])
        elif name in ("c", "f"):
            self.index = ""
        elif name in ("table-cell", "covered-table-cell"):
            self.copies = 1
        elif name == "sheetData" or (name == "table" and self.depth <= 3):
            self._next_sheet()

    def _next_sheet(self) -> None:
        self.area += self.height * self.width
        self.row = self.column = self.height = self.width = 0
        self.is_shared = False
