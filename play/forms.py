"""The small forms of the live table."""

from typing import Any

from django import forms

from rules.engine import fog
from rules.engine.maps import MAX_SIDE, Point


class PointForm(forms.Form):
    x, y = (forms.FloatField(min_value=-1, max_value=MAX_SIDE + 1) for _ in range(2))


class DragForm(PointForm):
    to_x, to_y = (forms.FloatField(min_value=-1, max_value=MAX_SIDE + 1) for _ in range(2))

    @property
    def ends(self) -> tuple[Point, Point]:
        asked = self.cleaned_data
        return (asked["x"], asked["y"]), (asked["to_x"], asked["to_y"])


class FogForm(DragForm):
    fog = forms.ChoiceField(choices=list(fog.STROKES.items()))


class RedoForm(forms.Form):
    to = forms.IntegerField(label="The move", required=False)


class CountForm(forms.Form):
    count = forms.IntegerField(label="How many", min_value=1, max_value=100)


class SetRollForm(forms.Form):
    who = forms.ChoiceField()
    faces = forms.RegexField(
        r"^[0-9]{1,4}[A-Za-z!]?([ ,+]+[0-9]{1,4}[A-Za-z!]?){0,19}$",
        max_length=100,
        help_text="Each die or token in turn, such as 3 5. After a die that explodes, its next face.",
        error_messages={"invalid": "Give each die's face, with spaces between: 3 5."},
    )

    def __init__(self, pieces: list[tuple[str, str]], data: Any) -> None:
        super().__init__(data)
        self.fields["who"] = forms.ChoiceField(label="Whose next roll", choices=pieces)


class AutopilotForm(forms.Form):
    def __init__(self, choices: list[tuple[str, str]], piloted: list[str], data: Any) -> None:
        super().__init__(data, initial={"piloted": piloted})
        self.fields["piloted"] = forms.MultipleChoiceField(
            label="Play by themselves", choices=choices, required=False, widget=forms.CheckboxSelectMultiple
        )


class ImproviseForm(forms.Form):
    token = forms.CharField()
    text = forms.CharField(label="What you do", max_length=300)
