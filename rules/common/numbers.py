"""A campaign's settings, beside what the book says."""

from typing import Any, NamedTuple

from msgspec import Meta, Struct

from rules.common.documents import value_at
from rules.common.fields import Field, fields_of
from rules.common.setup import Document
from rules.common.wording import in_words


def setting(title: str, rule: str, low: int | None = None, high: int | None = None) -> Meta:
    """Describe a field of a system's `Options`, with the id of the rule that it changes."""
    return Meta(title=title, ge=low, le=high, extra={"rule": rule})


class ChangedNumber(NamedTuple):
    field: Field
    value: Any

    @property
    def anchor(self) -> str:
        return f"number-{self.field.path}"

    @property
    def title(self) -> str:
        return f"{self.field.label}: {in_brief(self.value, self.field)}"

    @property
    def book(self) -> str:
        return in_brief(self.field.default, self.field)


def in_brief(value: Any, field: Field) -> str:
    """A choice's label may go on to explain it, after a colon."""
    return (in_words(value, field) or "none").partition(": ")[0]


def changed_numbers(options_type: type[Struct], options: Document) -> list[ChangedNumber]:
    held = [(field, value_at(options, field.path)) for field in fields_of(options_type)] if options else []
    return [ChangedNumber(field, value) for field, value in held if value not in (None, field.default)]
