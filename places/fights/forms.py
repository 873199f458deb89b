"""The GM's choices as a fight breaks out."""

from typing import Any

from django import forms

from places.fights.meeting import suggestion
from places.visit import Visit
from rules.common.setup import Entrant
from rules.engine.geometry import squares_apart
from rules.engine.maps import square_name

SURPRISE = {"": "Nobody", "foes": "The foes", "party": "The party"}
_ERRORS = {"required": "Tick at least one foe.", "invalid_choice": "One of those can no longer fight. Choose again."}


def _label(one: Entrant) -> str:
    notes = [square_name(one.at), one.group, "ally" if one.side == "party" else "", "hidden" if one.hidden else ""]
    return f"{one.name} ({', '.join(filter(None, notes))})"


class FightForm(forms.Form):
    def __init__(self, visit: Visit, data: Any) -> None:
        suggested, party = suggestion(visit), [one.at for one in visit.state.party.values()]
        ticked = [one.id for one in suggested.drawn_in]
        super().__init__(data, initial={"drawn_in": ticked, "surprised": suggested.surprised or ""})

        def rank(one: Entrant) -> tuple[bool, int]:
            return one.id not in ticked, min((squares_apart(one.at, at) for at in party), default=0)

        self.fields["drawn_in"] = forms.MultipleChoiceField(
            label="Who is drawn in",
            choices=[(one.id, _label(one)) for one in sorted(visit.standing.values(), key=rank)],
            widget=forms.CheckboxSelectMultiple,
            error_messages=_ERRORS,
        )
        self.fields["surprised"] = forms.ChoiceField(
            label="Who is surprised", choices=list(SURPRISE.items()), required=False, widget=forms.RadioSelect
        )
