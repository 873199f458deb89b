"""The one way from a list of typed fields to a crispy form, and from what was sent back to values."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString

from campaigns.web.widgets import FastSelect
from rules.common.documents import Changes, changed, value_at
from rules.common.fields import Choices, Field
from rules.common.setup import Document

_RADIO_LIMIT = 4


class WholeNumberField(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        # Sheets print a true minus sign, so that is what people paste.
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value)


class RowsWidget(forms.Widget):
    """Renders each row as a form of its own. Once sent, the value is those forms, so each keeps its errors."""

    use_fieldset = True

    def __init__(self, field: Field, sources: Mapping[str, Choices]) -> None:
        super().__init__()
        self.field, self.sources = field, sources

    def _row(self, name: str, number: object, document: Document, data: Any = None) -> "FieldsForm":
        return FieldsForm(self.field.columns, document, self.sources, data, prefix=f"{name}-{number}", is_row=True)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[tuple[str, "FieldsForm"]]:
        numbers = [number for number in data.getlist(name) if number.isascii() and number.isdigit()]
        return [(number, self._row(name, number, {}, data)) for number in numbers[: (self.field.high or 0) + 1]]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = [
            row if isinstance(row, tuple) else (number, self._row(name, number, row))
            for number, row in enumerate(value or [])
        ]
        context = {"name": name, "rows": rows, "blank": self._row(name, "__row__", {}), "most": self.field.high}
        return render_to_string("campaigns/rows.html", context)


class RowsField(forms.Field):
    widget: RowsWidget

    def clean(self, value: list[tuple[str, "FieldsForm"]]) -> list[Document]:
        field, rows = self.widget.field, [form for _, form in value]
        if len(rows) > (field.high or 0):
            raise forms.ValidationError(f"There can be at most {field.high} rows.")
        if faulty := [str(number) for number, form in enumerate(rows, 1) if not form.is_valid()]:
            raise forms.ValidationError(f"Something is wrong in row {', '.join(faulty)}.")
        return _bare(field, [changed({}, form.values()) for form in rows])


def _bare(field: Field, rows: list[Document]) -> list[Document]:
    """The rows without their default values, so that rows which mean the same compare equal."""
    held = [[(column, value_at(row, column.path)) for column in field.columns] for row in rows]
    return [changed({}, {column.path: value for column, value in row if value != column.default}) for row in held]


def _widget_for(field: Field, choices: Choices, is_row: bool) -> forms.Field:
    common: dict[str, Any] = {"label": field.label, "help_text": escape(field.help), "required": not field.optional}
    match field.kind:
        case "number":
            return WholeNumberField(min_value=field.low, max_value=field.high, **common)
        case "flag":
            return forms.BooleanField(**common)
        case "text":
            return forms.CharField(max_length=field.high, **common)
        case "long":
            return forms.CharField(
                max_length=field.high, widget=forms.Textarea({"rows": 3 if (field.high or 0) < 1000 else 8}), **common
            )
    if field.many:
        return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple, **common)
    if field.settled:
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **common)
    if field.optional and all(value for value, _ in choices):
        return forms.ChoiceField(choices=[("", "None"), *choices], widget=FastSelect, **common)
    is_short = 1 < len(choices) <= _RADIO_LIMIT and not (field.source or is_row or "." in field.path)
    return forms.ChoiceField(choices=choices, widget=forms.RadioSelect if is_short else FastSelect, **common)


class FieldsForm(forms.Form):
    def __init__(
        self,
        fields: Sequence[Field],
        document: Document,
        sources: Mapping[str, Choices],
        data: Any = None,
        is_row: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self.described = {field.path: field for field in fields}
        for field in fields:
            value = value_at(document, field.path)
            if field.kind == "rows":
                widget, value = RowsWidget(field, sources), _bare(field, value or [])
                self.fields[field.path] = RowsField(label=field.label, help_text=escape(field.help), widget=widget)
            else:
                self.fields[field.path] = _widget_for(field, sources.get(field.source, field.choices), is_row)
            if " " in field.path:
                # An added skill's key has spaces, which an id can't.
                self.fields[field.path].widget.attrs["id"] = self[field.path].auto_id.replace(" ", "_")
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
        if field.choices and not field.many:
            # A choice may be of numbers, such as a die's sizes.
            sent = next((value for value, _ in field.choices if str(value) == sent), sent)
        return None if sent == "" and field.default != "" else sent
