"""Form fields that several features share."""

from typing import Any

from django import forms

from campaigns.models import Campaign
from characters.house_rules import skills_of
from rules.common.battlefield import FEET
from rules.common.checks import Check, Task
from rules.engine.lights import MAX_RADIUS


def words_field(label: str, rows: int = 2, help_text: str = "", most: int = 2000) -> forms.CharField:
    widget = forms.Textarea({"rows": rows})
    return forms.CharField(label=label, max_length=most, required=False, widget=widget, help_text=help_text)


class RadiusField(forms.IntegerField):
    """Typed in feet, and kept in squares."""

    def __init__(self, least: int = 0, **kwargs: Any) -> None:
        super().__init__(min_value=least, max_value=MAX_RADIUS * FEET, required=bool(least), **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return round(value * FEET) if isinstance(value, int | float) else value

    def clean(self, value: Any) -> float:
        return float(super().clean(value) or 0) / FEET


class _CheckWidget(forms.MultiWidget):
    def decompress(self, value: Check | None) -> list[str]:
        return [value.skill, value.difficulty] if value else ["", ""]


class CheckField(forms.MultiValueField):
    """A skill and a difficulty. The system's usual choice of each is stored as nothing."""

    def __init__(self, campaign: Campaign, task: Task, label: str) -> None:
        checks = campaign.system.checks
        skill, difficulty = checks.settled(task)
        skills = [("" if key == skill else key, name) for key, name in skills_of(campaign).items()]
        difficulties = [("" if key == str(difficulty) else key, name) for key, name in checks.difficulties.items()]
        fields = [forms.ChoiceField(choices=choices, required=False) for choices in (skills, difficulties)]
        widgets: dict[str, Any] = {
            name: forms.Select({"class": "form-select", "aria-label": f"{label}: {name}"}, choices)
            for name, choices in (("skill", skills), ("difficulty", difficulties))
        }
        super().__init__(fields, widget=_CheckWidget(widgets), label=label, required=False, require_all_fields=False)

    def compress(self, data_list: list[str]) -> Check:
        return Check(*data_list)
