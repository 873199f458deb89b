"""The columns that each kind of entry can have, worked out from its fields."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from files.spreadsheets.effect_columns import PREFIX, effect_columns_of
from files.spreadsheets.worksheets import folded
from rules.common.entries import Creature, Entry, Foe
from rules.common.fields import Field, fields_of
from rules.registry import AnySystem

_EVERYWHERE = {
    "name": ("Name", "Foe", "Monster", "Creature", "Enemy", "Item", "Nom", "Nombre", "Nome", "Naam", "Namn", "Nazwa"),
    "text": ("Description", "Notes", "Note"),
}


class Column(NamedTuple):
    field: Field
    """Its path is within the entry."""
    headings: tuple[str, ...]
    words: Mapping[str, Any]
    slot: str = ""
    """For a figure of a foe's gear, the path of that gear."""

    @property
    def title(self) -> str:
        return self.headings[0]

    @property
    def path(self) -> str:
        return self.field.path

    @property
    def key(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def is_effect(self) -> bool:
        return self.path.startswith(PREFIX)

    def values(self, value: Any) -> dict[str, Any]:
        """What a cell's value sets, by key. One such as “2d6” also sets a field beside its own."""
        return value if isinstance(value, dict) else {self.key: value}


def _column(system: AnySystem, field: Field, prefix: str, key: str) -> Column:
    special = system.columns.headings.get(key) or _EVERYWHERE.get(prefix + field.path, ())
    short = re.split(r":|,| in (?:feet|Gold)", field.label)[0]
    words = system.columns.words.get(key, {})
    return Column(replace(field, path=prefix + field.path), (*special, short, field.label), words)


def _sheet_fields(system: AnySystem) -> Iterator[Field]:
    for section in system.creature_sections(system.sheet({})):
        yield from (field for field in section.fields if field.kind != "rows")


def _sheet_columns(system: AnySystem) -> Iterator[Column]:
    for field in _sheet_fields(system):
        yield (slot := _column(system, field, "sheet.", field.path))
        if piece := system.columns.pieces.get(field.path):
            figures = {one.path: one for one in fields_of(system.entry_type(field.source))}
            for key, headings in piece.figures.items():
                words = system.columns.words.get(f"{field.path}.{key}", {})
                yield Column(replace(figures[key], path=f"{slot.path}.{key}"), tuple(headings), words, slot.path)


@cache
def columns_of(system: AnySystem, kind: type[Entry]) -> dict[str, Column]:
    """A kind's columns, by path."""
    traits = list(system.traits.items())
    fields = [replace(one, choices=traits) if one.source == "trait" else one for one in fields_of(kind)]
    usable = [field for field in fields if field.kind != "rows" and (field.kind != "choice" or field.choices)]
    own = [_column(system, field, "", f"{kind.kind}.{field.path}") for field in usable]
    of_sheet = _sheet_columns(system) if issubclass(kind, Creature) else ()
    return {one.path: one for one in [own[0], *of_sheet, *own[1:]]}


@cache
def readable_columns(system: AnySystem, kind: type[Entry]) -> dict[str, Column]:
    """Those, and the columns of plain effects, which are read but never written."""
    effects = effect_columns_of(system, kind)
    more = [_column(system, field, PREFIX, "") for field in effects.fields] if effects else []
    return columns_of(system, kind) | {one.path: one for one in more}


@cache
def by_heading(system: AnySystem, kind: type[Entry]) -> dict[str, Column]:
    """A kind's columns, by heading.

    A column's title counts before another's lesser headings, and those before a field's bare key.
    """
    columns, found = readable_columns(system, kind).values(), dict[str, Column]()
    claims = [(one.title, one) for one in columns] + [(word, one) for one in columns for word in one.headings]
    claims += [(word, one) for one in columns for word in (one.path, one.key) if not word.isdigit()]
    for heading, column in claims:
        found.setdefault(folded(heading), column)
    return found


@cache
def kinds_of(system: AnySystem) -> list[type[Entry]]:
    """The kinds of entry that can be imported: foes, and whatever a sheet can hold that isn't itself a table."""
    held = {field.source for field in _sheet_fields(system) if field.kind == "entry"}
    return [Foe, *[kind for kind in system.entry_types if kind.kind in held and "rows" not in kind.__struct_fields__]]


@cache
def nouns_of(kind: type[Entry]) -> set[str]:
    return {folded(word) for word in (kind.kind, kind.noun, kind.plural)}


def known_headings(system: AnySystem) -> set[str]:
    return {heading for kind in kinds_of(system) for heading in (*by_heading(system, kind), *nouns_of(kind))}


def titled_columns(system: AnySystem, titles: Iterable[str]) -> list[Column]:
    return [by_heading(system, Foe)[folded(title)] for title in titles]
