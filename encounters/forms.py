"""The builder's forms, and that of a quick fight."""

from collections.abc import Sequence
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.models import Campaign
from encounters.features.fields import RadiusField
from play.forms import DragForm, FogForm
from play.maps.walls import LINES
from rules.common.brushes import Brush
from rules.common.setup import ON_CALL, SHOWS, Entrant
from rules.engine.footprints import MAX_SIZE
from rules.engine.geometry import DIRECTIONS
from rules.engine.maps import MAX_SIDE

DISTANCES = [(5, "Toe to toe"), (15, "15 ft"), (30, "30 ft"), (60, "60 ft"), (120, "120 ft"), (240, "240 ft")]
_SIZES = [(1, "One square"), *[(side, f"{side} × {side} squares") for side in range(2, MAX_SIZE + 1)]]
_FACINGS = [(facing, facing) for facing in DIRECTIONS]


class NameForm(forms.Form):
    name = forms.CharField(max_length=80)


class SizeForm(forms.Form):
    width = forms.IntegerField(min_value=4, max_value=MAX_SIDE)
    height = forms.IntegerField(min_value=4, max_value=MAX_SIDE)


class GridForm(forms.Form):
    columns, rows = (forms.FloatField(min_value=1, max_value=MAX_SIDE) for _ in range(2))
    left, top = (
        forms.FloatField(
            label=label, min_value=-1, max_value=1, widget=forms.NumberInput({"type": "range", "step": 0.01})
        )
        for label in ("Offset across", "Offset down")
    )


class StrokeForm(DragForm):
    def __init__(self, brushes: Sequence[Brush], data: Any) -> None:
        super().__init__(data)
        tools = [*LINES, "retype", "fog", "erase", *[brush.key for brush in brushes]]
        self.fields["tool"] = forms.ChoiceField(choices=[(tool, tool) for tool in tools])
        if data.get("tool") == "fog":
            self.fields["fog"] = FogForm.base_fields["fog"]
        self.brush = next((brush for brush in brushes if brush.key == data.get("tool")), None)
        for place, (label, choices) in enumerate(self.brush.settings if self.brush else ()):
            self.fields[f"setting-{place}"] = forms.ChoiceField(label=label, choices=choices)

    def settings(self) -> tuple[str, ...]:
        return tuple(value for name, value in self.cleaned_data.items() if name.startswith(("setting-", "fog")))


class PlacementForm(forms.Form):
    id = forms.CharField(max_length=40)
    x, y = (forms.IntegerField(required=False) for _ in range(2))
    facing = forms.ChoiceField(choices=_FACINGS, required=False)


class EntrantForm(forms.Form):
    """Edits an entrant's part in this encounter. Its figures have a page of their own."""

    name = forms.CharField(max_length=60)
    side = forms.ChoiceField(choices=[("foes", "A foe"), ("party", "An ally of the party")])
    traits = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    size = forms.TypedChoiceField(label="Fills", coerce=int, choices=_SIZES)
    hidden = forms.BooleanField(
        label="Hidden: players don't know it is there until it attacks or is found", required=False
    )
    wave = forms.TypedChoiceField(
        label="Arrives",
        coerce=int,
        choices=[(0, "At the start"), (ON_CALL, "When called in"), *[(n, f"In round {n}") for n in range(2, 21)]],
    )
    unit = forms.CharField(max_length=30, required=False, help_text="Foes with the same unit count as one band.")
    shows = forms.ChoiceField(label="Players see", choices=list(SHOWS.items()))
    alias = forms.CharField(label="False name", max_length=60, required=False)
    group = forms.CharField(
        max_length=60,
        required=False,
        widget=forms.TextInput({"list": "known-groups", "autocomplete": "off"}),
        help_text="In a place, a group is met together.",
    )
    light = RadiusField(label="Carries a light, in feet", help_text="A torch reaches 20.")
    sees_in_dark = forms.BooleanField(label="Sees in the dark", required=False)

    def __init__(self, campaign: Campaign, entrant: Entrant, data: Any) -> None:
        super().__init__(data, initial={name: getattr(entrant, name) for name in self.base_fields})
        self.entrant = entrant
        self.fields["traits"].choices = list(campaign.system.traits.items())  # type: ignore[attr-defined]

    def updated(self) -> Entrant:
        return replace(self.entrant, **self.cleaned_data | {"traits": tuple(self.cleaned_data["traits"])})


class QuickFightForm(forms.Form):
    distance = forms.TypedChoiceField(label="They start at", coerce=int, choices=DISTANCES, initial=30)
