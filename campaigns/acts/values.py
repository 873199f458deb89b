"""What a write changed in a record, by path."""

from typing import Any

from campaigns.acts.kinds import RecordKind
from rules.common.documents import differences, value_at
from rules.common.setup import Document

WHOLE = ""
"""The path of a record that was made or deleted."""
Values = dict[str, list[Any]]
"""Before and after, by path."""


def values_between(kind: RecordKind, before: Document | None, after: Document | None) -> Values:
    """A stack is kept whole, so that it can be made again after its last one has gone."""
    if before is None or after is None:
        return {} if before is after else {WHOLE: [before, after]}
    paths = dict.fromkeys(differences(before, after))
    for stacks in kind.stacks:
        if inside := [path for path in paths if overlap(path, stacks)]:
            for path in inside:
                del paths[path]
            old, new = value_at(before, stacks) or {}, value_at(after, stacks) or {}
            paths |= dict.fromkeys(f"{stacks}.{key}" for key in old | new if old.get(key) != new.get(key))
    return {path: [value_at(before, path), value_at(after, path)] for path in paths}


def overlap(one: str, other: str) -> bool:
    """Whether either path is the other or lies inside it.

    >>> overlap("sheet.contacts", "sheet.contacts.a.name"), overlap("sheet.health", "sheet.healthy"), overlap("", "a")
    (True, False, True)
    """
    return WHOLE in (one, other) or f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")


def is_stack(kind: RecordKind, path: str) -> bool:
    return path.rpartition(".")[0] in kind.stacks


def is_amount(kind: RecordKind, path: str) -> bool:
    return path in kind.amounts or is_stack(kind, path)


def amount_in(value: Any) -> int:
    """Of a number or a stack. A count of one may be left out of its stack."""
    return int(value.get("count", 1) if isinstance(value, dict) else value or 0)


def moved_to(kind: RecordKind, document: Document, path: str, start: Any, end: Any) -> Any:
    """What a path becomes by a change from `start` to `end`. An amount moves by their difference, even below zero."""
    if not is_amount(kind, path):
        return end
    present = value_at(document, path)
    amount = amount_in(present) + amount_in(end) - amount_in(start)
    return (present or end or start) | {"count": amount} if is_stack(kind, path) else amount
