"""Formulas that failed. The workbook reader takes them for blanks or zeros, so they are turned into text first."""

import re

UNCALCULATED = "#UNCALCULATED!"
"""Our own word for a formula that a script wrote, and no spreadsheet program has worked out."""
_ERROR = re.compile(r"#[¡¿]?[^\W\d_a-z][^\sa-z]{1,15}[!?]|#(?:N/[ABD]|NV|ND|Н/Д|#{3,})|Err:\d{3}")
_XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]{0,200}?\bt=["'])e(?=["'])""")
_XLSX_NO_RESULT = re.compile(rb'<c( r="\w+")(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_ODS_CELL = re.compile(rb"<table:table-cell(\s[^<]*)<text:p>((?:#|Err:)[^<]{1,30})(?=</text:p>)")
_ODS_REPEATS = re.compile(rb'\stable:number-columns-repeated="\d+"')


def is_error(cell: str) -> bool:
    """Whether a cell is a formula's error, as Excel, Sheets or LibreOffice writes one in any language.

    >>> [is_error(cell) for cell in ("#DIV/0!", "#N/A", "#ЗНАЧ!", "Err:502", "#1", "#Charge!")]
    [True, True, True, True, False, False]
    """
    return bool(_ERROR.fullmatch(cell))


def _ods_text(cell: re.Match[bytes]) -> bytes:
    if not is_error(cell[2].decode(errors="replace")):
        return cell[0]
    repeats = b"".join(_ODS_REPEATS.findall(cell[1]))
    return b'<table:table-cell%s office:value-type="string"><text:p>%s' % (repeats, cell[2])


def as_text(xml: bytes) -> bytes:
    """A part of an XLSX or ODS file, in which each error is the text that a CSV would hold."""
    xml = _XLSX_NO_RESULT.sub(rb'<c\1 t="str"><v>%s</v></c>' % UNCALCULATED.encode(), xml)
    return _ODS_CELL.sub(_ods_text, _XLSX_ERROR.sub(rb"\1str", xml))
