"""Forms for laying loot out, changing it and splitting its coin."""

from typing import Any

from django import forms

from campaigns.models import Campaign
from characters import roster
from characters.belongings.models import Holder
from characters.models import Character
from characters.profile import MAX_PURSE

MAX_LISTED = 2000
"""Characters, in a list of things."""


def _coins(campaign: Campaign) -> forms.IntegerField:
    return forms.IntegerField(label=campaign.currency.capitalize(), min_value=0, max_value=MAX_PURSE, required=False)


def things_field(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        max_length=MAX_LISTED,
        required=False,
        help_text="One to a line, as in “3 torches”. Anything named in the catalogue gets its stats from there.",
        widget=forms.Textarea({"rows": 3}),
    )


class LayOutForm(forms.Form):
    name = forms.CharField(label="Where it lies", max_length=80, initial="A find")

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data, auto_id="loot-%s")
        self.fields |= {"coins": _coins(campaign), "things": things_field("Things")}


class ChangeForm(forms.Form):
    name = forms.CharField(label="Where it lies", max_length=100)
    coins_shown = forms.IntegerField(min_value=0, max_value=MAX_PURSE, widget=forms.HiddenInput)

    def __init__(self, pile: Holder, data: Any) -> None:
        initial = {"name": pile.name, "coins": pile.coins, "coins_shown": pile.coins}
        super().__init__(data, auto_id="loot-%s", initial=initial)
        self.fields["coins"] = _coins(pile.campaign)

    def more_coins(self) -> int:
        return int((self.cleaned_data["coins"] or 0) - self.cleaned_data["coins_shown"])


class SplitForm(forms.Form):
    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data, auto_id="loot-%s")
        self._living = {one.piece: one for one in roster.living(campaign)}
        self.fields["sharers"] = forms.MultipleChoiceField(
            label="Equal shares for",
            choices=[(piece, one.name) for piece, one in self._living.items()],
            initial=[piece for piece, one in self._living.items() if not one.is_away],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": "One of them is no longer with the party."},
        )

    def sharers(self) -> list[Character]:
        return [one for piece, one in self._living.items() if piece in self.cleaned_data["sharers"]]
