"""A section of a sheet in plain words, for a system that has no template of its own for it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rules.common.documents import typed, value_at
from rules.common.entries import Entry
from rules.common.fields import Field, Section
from rules.common.setup import Document
from rules.common.wording import in_words
from rules.registry import AnySystem


class SectionItem(NamedTuple):
    label: str
    words: str = ""
    entry: Entry | None = None


def items_in(system: AnySystem, fields: Iterable[Field], document: Document) -> Iterator[SectionItem]:
    for field in fields:
        value = value_at(document, field.path)
        if field.kind == "entry":
            for copy in filter(None, value or [] if field.many else [value]):
                yield SectionItem(field.label, entry=typed(copy, system.entry_type(field.source)))
        elif field.kind == "rows":
            yield from (SectionItem(field.label, row_in_words(system, field.columns, row)) for row in value or [])
        elif (value := field.default if value is None else value) not in (None, "", []) and value is not False:
            labels = dict(field.choices)
            yield SectionItem(
                field.label, labels.get(value, "") if isinstance(value, str) and labels else in_words(value, field)
            )


def row_in_words(system: AnySystem, fields: Iterable[Field], row: Document) -> str:
    items = items_in(system, fields, row)
    return " · ".join(item.entry.name if item.entry else f"{item.label} {item.words}" for item in items)


def listed(system: AnySystem, section: Section, document: Document) -> dict[str, Any]:
    if not section.rows:
        return {"section": section, "items": list(items_in(system, section.fields, document))}
    stored = value_at(document, section.rows) or {}
    rows = [(id, list(items_in(system, section.fields, stored[id]))) for id in sorted(stored)]
    return {"section": section, "rows": sorted(rows, key=lambda row: [item.words.casefold() for item in row[1]])}
