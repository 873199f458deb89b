"""Forms for a new campaign and for its settings."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.models import Campaign
from campaigns.web.field_forms import FieldsForm
from rules.common.fields import fields_of
from rules.common.numbers import changed_numbers, in_brief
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


class NumbersForm(FieldsForm):
    """The system's own settings. A button named `book` puts one back as the book has it, or all of them."""

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        fields = fields_of(campaign.system.options_type)
        if data and (restored := data.get("book")):
            data = data.copy()
            for field in (one for one in fields if restored in (one.path, "all")):
                data.setlist(field.path, [str(one) for one in (field.default if field.many else [field.default])])
        super().__init__(fields, campaign.options, {}, data)
        self.altered = {one.field.path for one in changed_numbers(campaign.system.options_type, campaign.options)}

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"field": self[path], "rule": one.rule, "book": in_brief(one.default, one), "differs": path in self.altered}
            for path, one in self.described.items()
        ]


def cleaned(form: forms.Form) -> dict[str, Any]:
    """A form's cleaned data, or a refusal. It is for forms that have nowhere to show their errors."""
    if not form.is_valid():
        raise Malformed(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data
