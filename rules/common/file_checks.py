"""The first look at a file that someone brings: what it is, and whether it is whole."""

import re
from typing import Any, TypeVar

import msgspec

from rules.common.decoding import NotText, decode
from rules.engine.errors import Malformed

T = TypeVar("T")
MB = 2**20
MAX_DEPTH = 40
_NESTED = object()
_FAULTS = {
    r"^Expected `(?:int|float)[^`]*`, got.*": "should be a number",
    r"^Expected `(?:int|float)` [<>].*|^Number out of range": "is out of range",
    r"^Expected `str[^`]*`, got.*": "should be text",
    r"^Expected `bool[^`]*`, got.*": "should be true or false",
    r"^Expected `array[^`]*`, got.*": "should be a list",
    r"^Expected `object[^`]*`, got.*": "should be a group of named values",
    r"^Object missing required field `(.*)`": r"has no “\1”",
    r"^Object contains unknown field `(.{0,40}).*`": r"has an unknown part, “\1”",
    r"^(?=[A-Z])": "is wrong: ",
}
_SIGNS = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"RIFF": "a WebP picture",
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\xd0\xcf\x11\xe0": "an old Office document",
    b"\x1f\x8b": "a gzip archive",
    b"SQLite format": "a database",
}


def kind_of(file: bytes) -> str:
    """A file's kind in words, by its first bytes. Empty for text, or for anything unknown."""
    return next((kind for sign, kind in _SIGNS.items() if file.startswith(sign)), "")


def check_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise Malformed(f"That file is {-(-size // MB)} MB, and {what} can be {most // MB} MB.")
    if not size:
        raise Malformed("That file is empty.")


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        holders = [item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)]
        if not (level := [item for holder in holders for item in holder]):
            return False
    return True


def json_in(file: bytes, most: int, what: str) -> Any:
    """The JSON in an uploaded file. `what` is what was wanted, as in "a character"."""
    check_size(len(file), most, what)
    if kind := kind_of(file):
        raise Malformed(f"That is {kind}, not {what}.")
    try:
        # Plain ASCII is UTF-8 already, and a map's 100 MB would take a second to decode.
        return parsed(file if file.isascii() and b"\0" not in file else decode(file).encode(), what)
    except NotText as error:
        raise Malformed(f"That isn't {what}: it can't be read as JSON.") from error


def parsed(text: bytes, what: str) -> Any:
    """Parse JSON in UTF-8, refusing what is cut off, too deep or can't be stored."""
    try:
        value = msgspec.json.decode(text)
    except RecursionError:
        value = _NESTED
    except (msgspec.DecodeError, UnicodeError) as error:
        if "truncated" in str(error) and text.strip():
            raise Malformed("That file is cut off. Save or download it again.") from error
        raise Malformed(f"That isn't {what}: it can't be read as JSON.") from error
    if value is _NESTED or _too_deep(value):
        raise Malformed(f"That file is nested more than {MAX_DEPTH} deep, so it isn't {what}.")
    # PostgreSQL can't store one.
    if b"\\u0000" in text and b"\\u0000" in text.replace(b"\\\\", b""):
        raise Malformed(f"That file holds a null character, so it isn't {what}.")
    return value


def shaped(value: Any, kind: type[T], what: str, strict: bool = True) -> T:
    """Convert JSON to `kind`. Unless it is `strict`, a number may be written as text."""
    try:
        return msgspec.convert(value, kind, strict=strict)
    except msgspec.ValidationError as error:
        why, _, where = str(error).partition(" - at `$.")
        for pattern, words in _FAULTS.items():
            why = re.sub(pattern, words, why)
        place = f"“{where.strip('`')}”" if where else "it"
        raise Malformed(f"That isn't {what}: {place} {why}.") from error


def check_stamp(value: Any, kind: str, version: int, system: str | None = None) -> None:
    """Check the kind, version and system of one of our own files, which say what they hold under "steelage"."""
    if not (isinstance(value, dict) and isinstance(held := value.get("steelage"), str)):
        raise Malformed(f"That isn't an exported {kind}.")
    if held != kind:
        raise Malformed(f"That is an exported {held[:30]}, not an exported {kind}.")
    if isinstance(value.get("version"), int) and value["version"] > version:
        raise Malformed(f"That was exported by a newer Steel Age (format {value['version']}). Upgrade to read it.")
    if system and value.get("system") != system:
        raise Malformed(f"That {kind} is for “{str(value.get('system'))[:30]}”, and this campaign plays “{system}”.")


def written(value: Any) -> bytes:
    """With each dict's keys sorted, so that the file is the same whichever database it came from."""
    return msgspec.json.format(msgspec.json.encode(value, order="deterministic"), indent=1) + b"\n"
