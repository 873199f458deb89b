"""The forms that open from a stat block."""

from typing import Any

from django import forms
from msgspec.structs import replace

from characters import catalogue
from characters.entry_forms import EntryForm
from characters.house_rules import skills_of
from characters.sections import sheet_sections
from play.fights.foes import as_foe
from play.stat_blocks.sites import Site
from rules.common.abilities.model import MOST_MINUTES, Duration, Save
from rules.common.abilities.own_condition import OwnCondition
from rules.common.documents import plain
from rules.common.entries import Foe
from rules.common.fields import Section
from rules.common.setup import Document, Entrant
from rules.common.wording import capitalized

_ENDS = {
    "now": "As its own rule says",
    "rounds": "For some rounds",
    "fight": "Until the fight ends",
    "minutes": "For a time on the clock",
    "rest": "Until a rest",
    "roll": "Until it is shaken off by a roll",
    "never": "Until you end it",
}
_UNITS = {1: "Minutes", 60: "Hours", 24 * 60: "Days"}


class FoeForm(EntryForm):
    """One foe where it stands, and not the catalogue's."""

    def __init__(self, site: Site, entrant: Entrant, data: Any, files: Any) -> None:
        self.site = site
        super().__init__(site.campaign, Foe, plain(as_foe(entrant)), data, entrant.id, files)

    def chosen_sections(self, document: Document) -> list[Section]:
        entry, *others = self.sections
        entry = replace(entry, fields=[one for one in entry.fields if one.path not in ("grade", *self.site.fixed)])
        asked = {field.path for section in others for field in section.fields}
        vitals = [
            replace(section, fields=[one for one in section.fields if one.path not in asked])
            for section in sheet_sections(self.system, self.system.sheet(document["sheet"]))
            if section.key == "vitals" and self.site.has_vitals
        ]
        return [entry, *others, *vitals]


class ConditionForm(forms.Form):
    whom = forms.MultipleChoiceField(
        label="Who", widget=forms.CheckboxSelectMultiple, error_messages={"required": "Tick at least one."}
    )
    condition = forms.ChoiceField()
    ends = forms.ChoiceField(label="It lasts", choices=list(_ENDS.items()))
    rounds = forms.IntegerField(min_value=1, max_value=99, initial=3, required=False, help_text="This one among them.")
    time = forms.IntegerField(label="How many", min_value=1, max_value=MOST_MINUTES, initial=1, required=False)
    unit = forms.TypedChoiceField(choices=list(_UNITS.items()), coerce=int, initial=60, required=False)
    skill = forms.ChoiceField(label="Roll", required=False, help_text="Tried after each round, and at a rest.")
    difficulty = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)

    def __init__(self, site: Site, data: Any, who: str) -> None:
        system = site.campaign.system
        skill, difficulty = system.checks.settled("notice")
        super().__init__(data, initial={"whom": [who], "skill": skill, "difficulty": difficulty}, auto_id="giving-%s")
        own = [(one.id, one.name) for one in catalogue.entries_of(site.campaign, [OwnCondition.kind])]
        conditions = [*own, *[(key, capitalized(name)) for key, name in system.abilities.conditions.items()]]
        self.has_conditions = bool(conditions)
        for name, choices in {
            "whom": site.people().items(),
            "condition": sorted(conditions, key=lambda choice: choice[1].casefold()),
            "skill": skills_of(site.campaign).items(),
            "difficulty": system.checks.difficulties.items(),
        }.items():
            self.fields[name].choices = list(choices)  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any] | None:
        asked = self.cleaned_data
        needed = {"rounds": ["rounds"], "minutes": ["time", "unit"], "roll": ["skill", "difficulty"]}
        for name in needed.get(asked.get("ends", ""), ()):
            if name not in self.errors and asked[name] in (None, ""):
                self.add_error(name, "This is needed for that duration.")
        if not self.errors and asked["ends"] == "minutes" and asked["time"] * asked["unit"] > MOST_MINUTES:
            self.add_error("time", "It can last up to 365 days. For longer, choose “Until you end it”.")
        return asked

    @property
    def lasts(self) -> Duration:
        match (asked := self.cleaned_data)["ends"]:
            case "rounds":
                return Duration("rounds", asked["rounds"])
            case "minutes":
                return Duration("minutes", asked["time"] * asked["unit"])
            case "roll":
                return Duration("roll", save=Save(asked["skill"], asked["difficulty"]))
        return Duration(asked["ends"])
