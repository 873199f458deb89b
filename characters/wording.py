"""Stored values in words, for the history and for conflicts."""

from typing import Any

from rules.common.fields import Field, titled


def in_words(value: Any, field: Field | None = None) -> str:
    if value is None and field:
        value = field.default
    if value is None or value in ("", []):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(in_words(item, field) for item in value)
    if isinstance(value, dict):
        return str(value.get("name", "…"))
    if field and field.kind == "choice":
        return titled(value) if isinstance(value, str) else dict(field.choices).get(value, str(value))
    return str(value)
