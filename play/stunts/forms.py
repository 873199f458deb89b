"""The forms for trying a stunt between fights, and for renaming a kept one."""

from collections.abc import Sequence
from typing import Any

from django import forms

from characters.models import Character
from play.stunts.kept import LONGEST_NAME


class TryStuntForm(forms.Form):
    text = forms.CharField(
        label="What you do", max_length=300, widget=forms.TextInput({"autofocus": True, "autocomplete": "off"})
    )

    def __init__(self, characters: Sequence[Character], data: Any) -> None:
        super().__init__(data)
        self.fields["who"] = forms.ChoiceField(
            choices=[(one.piece, one.name) for one in characters],
            initial=characters[0].piece if characters else "",
            widget=forms.HiddenInput if len(characters) == 1 else forms.Select,
        )


class RenameStuntForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
