"""The form for one effect of an ability, and what it shares with the ability's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.web.widgets import FastSelect
from rules.common.abilities.kinds import Kind
from rules.common.abilities.model import MOST_MINUTES, Duration, Effect, Save
from rules.common.abilities.sentences import (
    Names,
    Rules,
    amount_in_words,
    may_be_about_nothing,
    names_for_about,
    read_amount,
)
from rules.common.wording import capitalized

_ENDINGS = {
    "now": "Its usual time",
    "rounds": "Some rounds",
    "fight": "Until the fight ends",
    "minutes": "Some minutes",
    "rest": "Until a rest",
    "roll": "Until a roll succeeds",
    "never": "Until it is ended",
}
_ABOUT = {
    "harm_type": ("Type", "Plain"),
    "condition": ("Condition", "Choose…"),
    "modifier": ("To", "Choose…"),
    "roll": ("Of", "Any roll"),
    "creature": ("Foe", "Choose…"),
}
"""By source: the label, and the name of the empty choice."""


@dataclass(frozen=True)
class Vocabulary:
    """What a campaign's abilities can choose from."""

    rules: Rules
    own_conditions: Names
    foes: Names
    skills: Names
    difficulties: Names
    usual_difficulty: int

    @property
    def conditions(self) -> dict[str, str]:
        return {key: capitalized(name) for key, name in {**self.rules.conditions, **self.own_conditions}.items()}


def choice(label: str, names: Mapping[str, str], held: object = "") -> forms.ChoiceField:
    """What is `held` stays on offer though it is gone from the list, so that opening the form changes nothing."""
    gone = {str(held): f"{held} (not in the list)"} if held != "" and str(held) not in names else {}
    return forms.ChoiceField(label=label, choices=[*names.items(), *gone.items()], required=False, widget=FastSelect)


def number(label: str, low: int, high: int, **attrs: object) -> forms.IntegerField:
    widget = forms.NumberInput(attrs)
    return forms.IntegerField(label=label, min_value=low, max_value=high, required=False, widget=widget)


class PartForm(forms.Form):
    """Only the fields that apply are shown, checked and read. The rest are sent too, so that nothing is lost."""

    def applicable(self) -> dict[str, str]:
        """The labels of those fields, by name."""
        raise NotImplementedError

    def labelled(self, **applies: object) -> dict[str, str]:
        return {name: str(self.fields[name].label) for name, does_apply in applies.items() if does_apply}

    def entered(self, name: str) -> Any:
        return self[name].value() or ""

    def clean(self) -> dict[str, Any]:
        applicable = self.applicable()
        for name in self.fields.keys() - applicable.keys():
            self.errors.pop(name, None)
            self.cleaned_data.pop(name, None)
        return self.cleaned_data

    def add_roll_fields(self, label: str, none: str, words: Vocabulary, save: Save | None) -> None:
        self.fields["skill"] = choice(label, {"": none, **words.skills}, save.skill if save else "")
        self.fields["difficulty"] = choice("Difficulty", words.difficulties, save.difficulty if save else "")
        self.initial.update(skill=save and save.skill, difficulty=save.difficulty if save else words.usual_difficulty)

    def roll(self) -> Save | None:
        skill, difficulty = self.cleaned_data.get("skill"), self.cleaned_data.get("difficulty")
        return Save(skill, int(difficulty or self.initial["difficulty"])) if skill else None

    def cells(self) -> list[tuple[forms.BoundField, bool]]:
        """Each field, and whether it is shown."""
        applicable = self.applicable()
        for name, label in applicable.items():
            self[name].label = label
        return [(field, field.name in applicable) for field in self]


def _about_field(key: str, kind: Kind) -> str:
    """Kinds that choose from one list share a field."""
    return f"about_{kind.about if isinstance(kind.about, str) else key}"


class EffectForm(PartForm):
    def __init__(self, data: Any, row: str, effect: Effect, words: Vocabulary, ability_form: PartForm) -> None:
        super().__init__(data, prefix=f"effect-{row}")
        self.row, self.effect, self.kinds, self.ability_form = row, effect, words.rules.kinds, ability_form
        fields, lasts = self.fields, effect.lasts
        fields["does"] = choice("Effect", {key: kind.title for key, kind in self.kinds.items()}, effect.does)
        for key, kind in self.kinds.items():
            if kind.about and (key == effect.does or _about_field(key, kind) not in fields):
                self._add_about(key, kind, words)
        fields["amount"] = forms.CharField(label="Amount", max_length=100, required=False)
        fields["words"] = forms.CharField(
            label="Reminder", max_length=300, required=False, widget=forms.Textarea({"rows": 2})
        )
        fields["ends"] = choice("Lasts", _ENDINGS)
        fields["count"] = number("Rounds", 0, MOST_MINUTES)
        self.add_roll_fields("Roll to end it", "Choose…", words, lasts.save)
        fields["on_self"] = forms.BooleanField(label="This affects the user instead", required=False)
        self.initial.update(
            does=effect.does,
            amount=amount_in_words(effect).replace("−", "-") if effect.amount or effect.dice else "",
            words=effect.words,
            ends=lasts.ends,
            count=lasts.count or None,
            on_self=effect.on_self,
        )

    def _add_about(self, key: str, kind: Kind, words: Vocabulary) -> None:
        source = kind.about if isinstance(kind.about, str) else ""
        label, empty = _ABOUT.get(source, ("Which", "Any" if may_be_about_nothing(kind) else "Choose…"))
        names = {"condition": words.conditions, "creature": words.foes}.get(source)
        if names is None:
            names = {key: capitalized(name) for key, name in names_for_about(kind, words.rules).items()}
        held, name = self.effect.about if key == self.effect.does else "", _about_field(key, kind)
        self.fields[name], self.initial[name] = choice(label, {"": empty, **names}, held), held

    @property
    def kind(self) -> Kind:
        return self.kinds.get(self.entered("does")) or Kind("")

    @property
    def about_field(self) -> str:
        return _about_field(self.entered("does"), self.kind)

    def applicable(self) -> dict[str, str]:
        kind, does = self.kind, self.entered("does")
        is_always = self.ability_form.entered("when") == "always"
        ends = self.entered("ends") if kind.has_duration and not is_always else ""
        about = self.fields.get(self.about_field)
        labels = self.labelled(
            does=True,
            words=does == "remind",
            ends=ends,
            skill=ends == "roll",
            difficulty=ends == "roll",
            on_self=self.ability_form.entered("on") != "self" and not is_always,
            **{
                self.about_field: isinstance(about, forms.ChoiceField)
                and (len(list(about.widget.choices)) > 1 or not may_be_about_nothing(kind))
            },
        )
        if ends in ("rounds", "minutes"):
            labels["count"] = ends.title()
        if kind.amount:
            labels["amount"] = f"{kind.amount} (3 or 2d6+1)" if kind.has_dice else kind.amount
        return labels

    def clean_amount(self) -> tuple[str, int]:
        dice, amount = read_amount(self.cleaned_data["amount"])
        if abs(amount) > 999:
            raise forms.ValidationError("An amount can be at most 999.")
        return dice, amount

    def read(self) -> Effect:
        """As far as it can be read. What the form has no field for stays as it was."""
        data, does = self.cleaned_data, self.cleaned_data.get("does", "")
        dice, amount = data.get("amount", ("", 0))
        lasts = Duration(data.get("ends") or "now", data.get("count") or 0, self.roll())
        return replace(
            self.effect if does == self.effect.does else Effect(does),
            about=data.get(self.about_field, ""),
            amount=amount,
            dice=dice,
            lasts=lasts,
            on_self=data.get("on_self", False),
            words=" ".join(data.get("words", "").split()),
        )
