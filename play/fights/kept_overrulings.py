"""Keeping an overruling as a house rule, which the GM's tools then offer."""

from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.models import Campaign, Member
from characters import catalogue
from characters.house_rules import additions_of
from play.order_forms import OrderForm
from rules.common.folding import fold
from rules.common.house_entries import HouseRule, KeptOverruling
from rules.common.setup import Document


class KeepForm(forms.Form):
    prefix = "keep"
    name = forms.CharField(label="Name of the rule", max_length=60, required=False)
    text = forms.CharField(label="When it applies", max_length=2000, required=False, widget=forms.Textarea({"rows": 2}))
    secret = forms.BooleanField(label="Kept from players", required=False)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.rules = {fold(one.name): one for one in additions_of(campaign).rules}

    def clean(self) -> dict[str, Any]:
        name = self.cleaned_data.get("name")
        if self.cleaned_data.get("text") and name == "":
            self.add_error("name", "Give the rule a name, so that results can cite it.")
        elif name and (known := self.rules.get(fold(name))) and known.overruling:
            self.add_error("name", "An overruling is already kept under that name. It is among the GM tools.")
        return self.cleaned_data

    def save(self, gm: Member, overruling: OrderForm) -> HouseRule | None:
        """A rule of that name that is only words or abilities gains the overruling."""
        if not (name := self.cleaned_data["name"]):
            return None
        rule = self.rules.get(fold(name)) or HouseRule(id=catalogue.new_slug(name), name=name)
        rule = replace(
            rule,
            text=self.cleaned_data["text"] or rule.text,
            secret=self.cleaned_data["secret"] or rule.secret,
            overruling=KeptOverruling(overruling.order.key, _lasting_values(overruling)),
        )
        catalogue.save(gm, rule)
        return rule


def _lasting_values(form: OrderForm) -> Document:
    """Without whoever and whatever belongs to this one fight."""
    return {
        path: value
        for path, value in form.values().items()
        if value is not None
        and path not in ("who", "whom", "square", "alias")
        and (form.described[path].source not in _OF_ONE_FIGHT and form.described[path].kind != "entry")
    }


_OF_ONE_FIGHT = {"combatant", "foe", "reserve", "door", "fortification"}


def kept_rules(campaign: Campaign) -> list[HouseRule]:
    return [one for one in additions_of(campaign).rules if one.overruling]
