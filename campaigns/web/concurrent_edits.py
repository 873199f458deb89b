"""Two people saving one thing. A form carries a fingerprint of each value that it was opened with."""

import json
from hashlib import sha256
from typing import Any, cast

import msgspec
from django import forms
from django.http import QueryDict


def fingerprint(value: Any) -> str:
    is_ticks = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return sha256(json.dumps(sorted(value) if is_ticks else value, sort_keys=True).encode()).hexdigest()[:12]


def fingerprints_in(text: str) -> dict[str, str]:
    try:
        return msgspec.json.decode(text or "{}", type=dict[str, str])
    except (msgspec.DecodeError, RecursionError) as error:
        raise forms.ValidationError("This form arrived damaged. Reload the page, and save it again.") from error


def merge_with_saved(form: forms.BaseForm, seen_name: str = "seen") -> list[str]:
    """Merge a plain form with what someone else has saved meanwhile.

    For a plain form, before it is validated. A document's form is an `EditForm`, which does likewise.

    A field that the sender left alone takes what someone else has saved since. Those that both changed are returned,
    and get an error that shows the other value. Saving again replaces it.
    """
    saved = {field.name: _field_fingerprint(field.field, field.initial) for field in form}
    form.fields[seen_name] = forms.CharField(widget=forms.HiddenInput, required=False, initial=json.dumps(saved))
    if not form.is_bound:
        return []
    form.data = data = cast(QueryDict, form.data).copy()
    try:
        seen = saved | fingerprints_in(data.get(seen_name, ""))
    except forms.ValidationError as error:
        form.add_error(None, error)
        return []
    data[seen_name], contested = json.dumps(saved), []
    for name in (name for name in saved if saved[name] != seen[name]):
        sent, theirs = _field_fingerprint(form.fields[name], form[name].data), form[name].initial
        if sent == seen[name]:
            values = theirs if isinstance(theirs, list) else [theirs]
            data.setlist(name, [str(value) for value in values if value is not None])
        elif sent != saved[name]:
            contested.append(name)
    for name in contested:
        form.add_error(
            name, f"Someone else has just changed this{_saved_as(form[name])}. Save again to replace theirs."
        )
    return contested


def _field_fingerprint(field: forms.Field, value: Any) -> str:
    try:
        value = field.to_python(value)
    except forms.ValidationError:
        return ""
    return fingerprint(value.replace("\r\n", "\n") if isinstance(value, str) else value)


def _saved_as(field: forms.BoundField) -> str:
    """A long text is for the page to show."""
    if isinstance(field.field.widget, forms.Textarea):
        return ""
    labels = dict(getattr(field.field, "choices", ()))
    values = field.initial if isinstance(field.initial, list) else [field.initial]
    words = ", ".join(str(labels.get(value, value)) for value in values if value not in (None, ""))
    return f", to “{words}”" if words else ", and emptied it"
