"""What is special about a system's spreadsheets. Every other column follows from its fields.

A foe's paths are within its sheet. Those of other entries begin with their kind, as in "weapon.die".
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rules.common.fields import Field, choices_of
from rules.common.setup import Document


class GearColumns(Struct, frozen=True):
    """Gear that a foe's row can describe by its figures, so that it needn't be in the catalogue."""

    name: str
    """Of one that the row doesn't name."""
    figures: Mapping[str, Sequence[str]] = {}
    """The entry's fields that have columns of their own, and their headings."""
    bare: str = ""
    """The field that a number in place of a name sets. With 0 there is no piece."""
    takes_yes: bool = False
    base: Document = {}


class EffectColumns(Struct, frozen=True):
    """Plain effects that a row can give, a cell for each, though the entry holds them as abilities."""

    fields: Sequence[Field]
    fold: Callable[[Document], None]
    """Turns a document of those fields into one with `abilities`, in place."""


def amount_column(path: str, label: str, low: int, high: int) -> Field:
    return Field(path, label, "number", 0, low=low, high=high)


def flag_column(path: str, label: str) -> Field:
    return Field(path, label, "flag", False, optional=True)


def choice_column(path: str, label: str, values: Sequence[str], default: str | None = None) -> Field:
    return Field(path, label, "choice", default, optional=not default, choices=choices_of(values))


class Columns(Struct, frozen=True):
    example: Mapping[str, str]
    """The template's foe, by heading."""
    needed: Sequence[str]
    """The headings without which a sheet isn't one of this game's bestiaries."""
    headings: Mapping[str, Sequence[str]] = {}
    """By path, where a field's label isn't what people write. The first is the one shown."""
    words: Mapping[str, Mapping[str, Any]] = {}
    """By path, what else a cell may say. A mapping sets several fields that lie side by side."""
    pieces: Mapping[str, GearColumns] = {}
    sections: Sequence[str] = ()
    """Those that a foe has besides the stages of making a character."""
    unsaid: Mapping[str, Any] = {}
    """By path, how a foe differs from a new character. "@id" is an entry."""
    effects: Mapping[str, EffectColumns] = {}
    """By the kind of entry, or "sheet" for a creature."""
