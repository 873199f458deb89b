"""Forms for a new campaign and for its settings."""

from typing import Any

from django import forms

from campaigns.models import Campaign
from rules.engine.errors import Malformed
from rules.registry import SYSTEMS


class CampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=80)
    system = forms.ChoiceField(
        choices=[(id, f"{system.name}: {system.blurb}") for id, system in SYSTEMS.items()],
        initial=next(iter(SYSTEMS)),
        widget=forms.RadioSelect,
    )


class SettingsForm(forms.ModelForm):
    switches = forms.MultipleChoiceField(required=False)

    class Meta:
        model = Campaign
        fields = ["name", "currency", "open_sheets", "free_gear", "switches"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [(switch.id, switch.title) for switch in self.instance.system.switches]
        self.fields["switches"] = forms.MultipleChoiceField(required=False, choices=choices)


def cleaned(form: forms.Form) -> dict[str, Any]:
    """A form's cleaned data, or a refusal. It is for forms that have nowhere to show their errors."""
    if not form.is_valid():
        raise Malformed(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data
