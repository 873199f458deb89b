"""Plain JSON documents, the typed structs that they stand for, and edits to them."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, TypeVar

import msgspec

from rules.common.setup import Document
from rules.engine.errors import Malformed

T = TypeVar("T")
Changes = dict[str, Any]
"""New values by dotted path."""


_PLAINER = {
    r"Expected `int` <= (\S+)": r"it can be at most \1",
    r"Expected `int` >= (\S+)": r"it must be at least \1",
    r"Expected `int` that's a multiple of (\S+)": r"it must be a multiple of \1",
    r"Expected `str` of length <= (\S+)": r"it can be \1 characters long",
    r"Expected `(?:array|object)` of length <= (\S+)": r"there can be \1 of them",
    r"Expected `(?:str|array)` of length >= 1": "it can't be empty",
    r"Invalid enum value (.*)": r"\1 isn't one of its choices",
}


class InvalidDocument(Malformed):
    """A document that isn't what it should be: where, and why, in plain words."""

    def __init__(self, kind: type, error: msgspec.ValidationError) -> None:
        why, _, where = str(error).partition(" - at `")
        for pattern, words in _PLAINER.items():
            why = re.sub(pattern, words, why)
        self.path, self.why = where.strip("$.`"), why.replace("`", "")
        named = re.sub(r"\[.*?\]", "", self.path).replace(".", " ").replace("_", " ")
        place = f" ({named})" if named else ""
        noun = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).lower()
        super().__init__(f"That {noun} can't be used{place}: {self.why}.")


def typed(document: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(document, kind)
    except msgspec.ValidationError as error:
        raise InvalidDocument(kind, error) from error


def plain(struct: Any) -> Any:
    """Exactly what a database would hand back, lists for tuples included, so that documents compare equal."""
    return msgspec.json.decode(msgspec.json.encode(struct))


def by_name(named: Mapping[str, T]) -> dict[str, T]:
    """Structs in the order of their names. A database may hand back a JSON object's keys in any order."""

    def place(id: str) -> tuple[str, str]:
        return getattr(named[id], "name").casefold(), id  # noqa: B009

    return {id: named[id] for id in sorted(named, key=place)}


def value_at(document: Document, path: str) -> Any:
    value: Any = document
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def changed(document: Document, changes: Mapping[str, Any]) -> Document:
    """A copy with the changes made. None removes a key, which leaves its default."""
    result = deepcopy(document)
    for path, value in changes.items():
        *parents, last = path.split(".")
        holder = result
        for key in parents:
            holder = holder.setdefault(key, {})
        if value is None:
            holder.pop(last, None)
        else:
            holder[last] = value
    return result


def differences(before: Document, after: Document, prefix: str = "") -> Changes:
    """What turns one into the other. An entry, known by its id, changes as a whole.

    >>> differences({"a": {"b": 1, "c": 2}}, {"a": {"b": 1, "c": 3}, "d": 4})
    {'a.c': 3, 'd': 4}
    """
    changes: Changes = {}
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if isinstance(old, dict) and isinstance(new, dict) and "id" not in old:
            changes |= differences(old, new, f"{prefix}{key}.")
        elif old != new:
            changes[prefix + key] = new
    return changes
