"""The one way from a list of typed fields to a crispy form, and from what was sent back to values."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.html import escape

from rules.common.documents import Changes, value_at
from rules.common.fields import Choices, Field
from rules.common.setup import Document

_RADIO_LIMIT = 4


class WholeNumber(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        # Sheets print a true minus sign, so that is what people paste.
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value)


class Text(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        return super().to_python(value.replace("\r\n", "\n") if isinstance(value, str) else value)


def _widget_for(field: Field, choices: Choices) -> forms.Field:
    common: dict[str, Any] = {"label": field.label, "help_text": escape(field.help), "required": not field.optional}
    match field.kind:
        case "number":
            return WholeNumber(min_value=field.low, max_value=field.high, **common)
        case "flag":
            return forms.BooleanField(**common)
        case "text":
            return Text(max_length=field.high, **common)
        case "long":
            return Text(
                max_length=field.high, widget=forms.Textarea({"rows": 3 if (field.high or 0) < 1000 else 8}), **common
            )
    if field.many:
        return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, **common)
    if field.settled:
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **common)
    if field.optional and all(value for value, _ in choices):
        return forms.ChoiceField(choices=[("", "None"), *choices], **common)
    widget = (
        forms.RadioSelect
        if 1 < len(choices) <= _RADIO_LIMIT and not field.source and "." not in field.path
        else forms.Select
    )
    return forms.ChoiceField(choices=choices, widget=widget, **common)


class FieldsForm(forms.Form):
    def __init__(
        self,
        fields: Sequence[Field],
        document: Document,
        sources: Mapping[str, Choices],
        data: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self.described = {field.path: field for field in fields}
        for field in fields:
            self.fields[field.path] = _widget_for(field, sources.get(field.source, field.choices))
            value = value_at(document, field.path)
            self.initial[field.path] = field.default if value is None else value

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        initial = super().get_initial_for_field(field, field_name)
        return "" if initial is None and isinstance(field, forms.ChoiceField) else initial

    def values(self) -> Changes:
        """What was sent, by path. An emptied field is None, which stands for its default."""
        return {
            path: self._value(field, self.cleaned_data[path])
            for path, field in self.described.items()
            if path in self.cleaned_data
        }

    def _value(self, field: Field, sent: Any) -> Any:
        return None if sent == "" and field.default != "" else sent
