"""What one cell says, as people write it."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from files.spreadsheets.error_cells import UNCALCULATED, is_error
from files.spreadsheets.worksheets import folded
from rules.common.fields import Field
from rules.engine.errors import Malformed

YES = {"yes", "y", "true", "x", "✓", "✔", "ja", "oui", "si", "sí", "sim", "wahr", "vrai"}
NO = {"no", "n", "false", "none", "nein", "non", "não", "falsch", "faux"}
_DASHES = str.maketrans("−–—‐‑＋", "-----+")
_NUMBER = re.compile(r"([+-]?) ?([0-9]+(?:[.,' ][0-9]+)*)\.? ?(?:ft\.?|feet|'|%|gold|gp|g)? ?(\(.*\))?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\1[0-9]{3})*")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(rf"\d+([-/.])\d\d?\1\d+(?:[ t].*)?|\d+[-/. ]+{_MONTH}\.?(?:[-/ ]\d+)?|{_MONTH}[-/. ]+\d+")
_DEFUSER = re.compile(r"""(?<![^,;\t\r\n])'(?=[\s"]{0,40}[=+\-@＝＋－＠])|^'(?=[0-9]{1,4}[-/][0-9]{1,4}$)""")


class CellValue(NamedTuple):
    value: Any
    remark: str = ""
    """How it was read, where that isn't plain."""


def quoted(cell: str) -> str:
    return f"“{' '.join(cell[:40].split())}{'…' if len(cell) > 40 else ''}”"


def is_blank(cell: str) -> bool:
    return cell.translate(_DASHES).casefold().strip("-:' ") in ("", "na", "n/a", "null")


def check_computed(cell: str) -> None:
    if cell == UNCALCULATED:
        raise Malformed("Its formula was saved without a result. Open the file in a spreadsheet program, and save it.")
    if is_error(cell):
        raise Malformed(f"{quoted(cell)} is a spreadsheet's error. Fix the formula, or type the value.")


def unescape_formula(cell: str) -> str:
    """A cell without the apostrophes that keep a spreadsheet from seeing a formula or a date in it.

    >>> unescape_formula("'=1,'-2"), unescape_formula("'1-4"), unescape_formula("'Tis")
    ('=1,-2', '1-4', "'Tis")
    """
    return _DEFUSER.sub("", cell)


def simple(cell: str) -> str:
    """An apostrophe before a sign keeps a spreadsheet from taking it for a formula."""
    return " ".join(cell[:200].translate(_DASHES).casefold().removeprefix("'").split())


def whole_number(cell: str, most: int | None = None) -> CellValue | None:
    """A cell's whole number, or None if it is nothing like a number."""
    text = simple(cell)
    if _DATE.fullmatch(text):
        raise Malformed(f"{quoted(cell)} is a date. A spreadsheet makes one of a range such as 1-4: give one number.")
    if re.fullmatch(r"\d+ ?(-|to) ?\d+", text):
        raise Malformed(f"{quoted(cell)} is a range. Give one number.")
    if not (found := _NUMBER.fullmatch(text)):
        return None
    sign, digits, aside = found.groups()
    whole, grouped = re.fullmatch(r"([0-9]+)(?:[.,]0+)?", digits), int(sign + re.sub(r"\D", "", digits))
    if _THOUSANDS.fullmatch(digits) and not (whole and most is not None and abs(grouped) > most):
        return CellValue(grouped, f"{quoted(cell)} is read as {grouped}.")
    if not whole:
        raise Malformed(f"{quoted(cell)} isn't a whole number.")
    number = int(sign + whole[1])
    return CellValue(number, "What is in brackets after a number is left out." if aside else "")


def _number(cell: str, field: Field) -> CellValue:
    if (read := whole_number(cell, field.high)) is None:
        raise Malformed(f"{quoted(cell)} isn't a number.")
    if field.low is not None and read.value < field.low:
        raise Malformed(f"{quoted(cell)} is too low: the minimum is {field.low}.")
    if field.high is not None and read.value > field.high:
        raise Malformed(f"{quoted(cell)} is too high: the maximum is {field.high}.")
    return read


def _flag(cell: str) -> CellValue:
    if (text := simple(cell)) not in YES | NO | {"0", "1"}:
        raise Malformed(f"{quoted(cell)} is neither yes nor no.")
    return CellValue(text in YES or text == "1")


def _choice(cell: str, field: Field, words: Mapping[str, Any]) -> CellValue:
    text = folded(re.sub(r"^1(?=d\d)", "", simple(cell)))
    for value, label in field.choices if text and not simple(cell).startswith("-") else ():
        if text in (folded(str(value)), folded(label)) and not re.search(r"\d[-+.,/]\d", cell):
            return CellValue(value if value != "" else None)
    if number := whole_number(cell):
        if meant := words.get(str(number.value)):
            return CellValue(meant, f"{number.value:+d} is read as {str(meant).title()}.")
        if number.value in [value for value, _ in field.choices]:
            return number
    labels = [label.partition(" (")[0] for _, label in field.choices]
    bonuses = [f"+{word}" for word in words if word.isdigit()]
    more = "…" if len(labels) > 20 else ""
    raise Malformed(f"{quoted(cell)} isn't one of {', '.join([*labels[:20], *bonuses])}{more}.")


def _text(cell: str, field: Field) -> CellValue:
    text = unescape_formula(cell.replace("\r\n", "\n") if field.kind == "long" else " ".join(cell.split()))
    if field.high is None or len(text) <= field.high:
        return CellValue(text)
    if field.kind == "long":
        return CellValue(f"{text[: field.high - 1]}…", f"It is shortened to {field.high} characters.")
    raise Malformed(f"{quoted(cell)} has {len(text)} characters, and the limit is {field.high}.")


def items_in(cell: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;|\n]", cell) if item.strip()]


def _one(cell: str, field: Field, words: Mapping[str, Any]) -> CellValue:
    text = simple(cell).replace(" ", "")
    for word, meant in words.items():
        if text == word.casefold() and not word.isdigit():
            return CellValue(meant)
    match field.kind:
        case "number":
            return _number(cell, field)
        case "flag":
            return _flag(cell)
        case "choice":
            return _choice(cell, field, words)
    return _text(cell, field)


def value_of(cell: str, field: Field, words: Mapping[str, Any]) -> CellValue:
    """A cell's value for a field. A blank is None, which leaves the field's default."""
    check_computed(cell)
    if is_blank(cell) or (simple(cell) == "none" and (field.many or field.kind == "number")):
        return CellValue(None)
    if not field.many:
        return _one(cell, field, words)
    values = [_one(item, field, words).value for item in items_in(cell) if simple(item) not in field.givens]
    return CellValue(
        list(dict.fromkeys(one for value in values for one in (value if isinstance(value, list) else [value])))
    )
