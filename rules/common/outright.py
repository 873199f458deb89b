"""What lets a foe go beyond a character: wider bounds, and derived figures that its sheet sets outright."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.documents import value_at
from rules.common.fields import Field, Section, fields_of
from rules.common.setup import Document
from rules.common.wording import figure as written
from rules.engine.rolls import Modifier, Modifiers, add_up

PATH = "outright"
"""The field of a sheet that holds its `Outright`."""


class Outright(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of a system's figures set outright. Each field is `Annotated[int | None, figure(…)] = None`."""


def figure(title: str, derived: str = "") -> Meta:
    """Describe a figure. `derived` names the sheet's attribute that gives it, as a number or as modifiers."""
    return Meta(title=title, extra={"derived": derived})


def for_characters(low: int, high: int) -> Meta:
    """The narrower bounds that a field has on a character's sheet."""
    return Meta(extra={"for_characters": (low, high)})


def parts_or(stated: int | None, title: str, rule: str, derived: Modifiers) -> Modifiers:
    """The parts of a figure: the one that is set outright, or else those that the rules derive."""
    return derived if stated is None else (Modifier(title, stated, rule),)


def narrowed(field: Field) -> Field:
    """The field as a character has it."""
    return replace(field, low=field.for_characters[0], high=field.for_characters[1]) if field.for_characters else field


def beyond_a_character(fields: Iterable[Field], sheet: Document) -> Iterator[str]:
    """What this sheet has that only a foe's may."""
    for field in fields:
        if field.for_characters and (value := value_at(sheet, field.path)) is not None:
            low, high = field.for_characters
            if not low <= value <= high:
                yield f"A character's {field.label} is from {low} to {high}."
    if sheet.get(PATH):
        yield "Only a foe can have figures set outright."


def section_of(sheet: Any) -> Section | None:
    """The form of a foe's figures, each with what the rules would make it. None if the system has none."""
    if (stated := getattr(sheet, PATH, None)) is None:
        return None
    bare = replace(sheet, **{PATH: type(stated)()})
    fields = [_with_derived(field, bare) for field in fields_of(stated.__class__, f"{PATH}.")]
    return Section(PATH, "Figures set outright", fields, "A figure that is left empty follows from the rest.")


def _derived(field: Field, sheet: Any) -> int | None:
    value = getattr(sheet, field.derived) if field.derived else None
    return value if value is None or isinstance(value, int) else add_up(value)


def _with_derived(field: Field, sheet: Any) -> Field:
    value = _derived(field, sheet)
    return field if value is None else replace(field, help=f"By the rules, {written(value)}.")


def figures_of(sheet: Any) -> Iterator[tuple[Field, int, bool]]:
    """Each figure that could be set outright, what it is, and whether it has been."""
    if (stated := getattr(sheet, PATH, None)) is not None:
        for field in fields_of(stated.__class__):
            own = getattr(stated, field.path)
            if (value := _derived(field, sheet) if own is None else own) is not None:
                yield field, value, own is not None
