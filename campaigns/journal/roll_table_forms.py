"""The form for pasting and editing a roll table."""

from typing import Any

from django import forms

from campaigns.journal import roll_tables
from campaigns.models import RollTable
from campaigns.web.concurrent_edits import merge_with_saved
from rules.common.documents import plain
from rules.common.folding import fold
from rules.common.roll_tables import pasting
from rules.common.roll_tables.chances import survey
from rules.engine.errors import Malformed

_EXAMPLE = "d6  Weather\n1-3  Clear\n4-5  Rain\n6  A storm rolls in"


class RollTableForm(forms.Form):
    name = forms.CharField(max_length=80)
    paste = forms.CharField(
        label="Rows",
        strip=False,
        help_text="From a book, a PDF, Markdown or a spreadsheet: a result a line, with or without its range.",
        widget=forms.Textarea({"rows": 12, "placeholder": _EXAMPLE}),
    )
    dice = forms.CharField(
        max_length=100, required=False, help_text="Such as 2d6 or d%. Leave it empty to have them worked out."
    )
    is_list = forms.BooleanField(required=False, label="Every line is one result, even if it starts with a number")
    is_shared = forms.BooleanField(required=False, label="Players can read it and roll on it")

    def __init__(self, data: Any, stored: RollTable) -> None:
        super().__init__(data, initial={name: getattr(stored, name) for name in self.base_fields})
        self.stored = stored
        self.contested = merge_with_saved(self)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if name != self.stored.name and fold(name) in roll_tables.names_beside(self.stored):
            raise forms.ValidationError("Another table has that name. Each needs its own, so that /table can find it.")
        return name

    def clean(self) -> None:
        if "paste" in self.cleaned_data:
            try:
                self.cleaned_data["document"] = plain(self._reading().table)
            except Malformed as error:
                raise forms.ValidationError(str(error)) from error

    def _reading(self) -> pasting.Reading:
        paste = (self["paste"].value() or "").replace("\r\n", "\n")
        return pasting.read(paste, self["dice"].value() or "", bool(self["is_list"].value()))

    def preview(self) -> dict[str, Any]:
        try:
            table, remarks = self._reading()
        except Malformed as error:
            return {"refusal": str(error)}
        return {"table": table, "remarks": remarks, "survey": survey(table)}

    def save(self) -> None:
        for name in (*self.base_fields, "document"):
            setattr(self.stored, name, self.cleaned_data[name])
        self.stored.save()
