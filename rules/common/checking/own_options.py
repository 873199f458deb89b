"""The fields of a system's step that a check's form keeps folded away."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.common.documents import changed, plain, typed
from rules.common.fields import Field, fields_of
from rules.engine.steps import Step


def own_options(step: type[Step[Any]], *names: str, **overriding: str) -> tuple[Field, ...]:
    """`overriding` gives labels to the fields that the skill or the difficulty fills unless something is typed."""
    fields = {field.path: field for field in fields_of(step)}
    blank = [
        replace(fields[name], label=label, default=None, optional=True, help="", choices=_choices(fields[name]))
        for name, label in overriding.items()
    ]
    return *[fields[name] for name in names], *blank


def _choices(field: Field) -> list[tuple[Any, str]]:
    return [("", "As above"), *[one for one in field.choices if one[0] != ""]] if field.choices else []


def with_options(step: Step[Any], options: Mapping[str, Any]) -> Step[Any]:
    """Raises `Malformed` if the step can't hold them."""
    return typed(changed(plain(step), options), type(step)) if options else step
