"""Forms for who controls a character, and for passing time."""

from typing import Any

from django import forms

from campaigns.models import Member, Role
from characters.models import Character
from rules.common.clock import DAY, HOUR


class ControlForm(forms.ModelForm):
    class Meta:
        model = Character
        fields = ["dice", "is_away", "lent_to", "player"]
        labels = {
            "is_away": "Away: nothing waits for this character, and new fights leave it out",
            "lent_to": "Lent to",
        }
        widgets = {"dice": forms.RadioSelect}

    def __init__(self, member: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        system = member.campaign.system
        self.fields["dice"].label = system.dice_name.capitalize()
        self.fields["dice"].choices = [  # type: ignore[attr-defined]
            (Character.Dice.AUTO, f"{system.roll_name.capitalize()} for me"),
            (Character.Dice.TAP, f"Tap to {system.roll_name}"),
            (Character.Dice.TYPED, f"Type my own {system.dice_name}"),
        ]
        players = member.campaign.members.current().exclude(role=Role.SPECTATOR)
        self.fields["lent_to"] = forms.ModelChoiceField(players, label="Lent to", required=False, empty_label="Nobody")
        self.fields["player"] = forms.ModelChoiceField(
            players, required=False, empty_label="Nobody yet: the GM runs it"
        )
        if not member.is_gm:
            del self.fields["player"]
        if not self.instance.is_owned_by(member):
            del self.fields["lent_to"]
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> dict[str, Any] | None:
        """Only what was changed on this form counts, so that someone else's change meanwhile stands."""
        cleaned, character = self.cleaned_data, self.instance
        for name in set(self.fields) - set(self.changed_data):
            cleaned[name] = getattr(character, name)
        is_handed_over = "player" in self.changed_data and "lent_to" not in self.changed_data
        if is_handed_over or ("lent_to" in cleaned and cleaned["lent_to"] == cleaned.get("player", character.player)):
            cleaned["lent_to"] = None
        return cleaned


class TimeForm(forms.Form):
    days = forms.IntegerField(min_value=0, max_value=3650, initial=0)
    hours = forms.IntegerField(min_value=0, max_value=240, initial=1)

    @property
    def minutes(self) -> int:
        return int(self.cleaned_data["days"] * DAY + self.cleaned_data["hours"] * HOUR)
