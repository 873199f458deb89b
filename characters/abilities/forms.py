"""The form for one ability."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import replace

from characters.abilities.effect_forms import EffectForm, PartForm, Vocabulary, choice, number
from rules.common.abilities.flaws import Setting, flaws
from rules.common.abilities.model import MOST_EFFECTS, MOST_FEET, Ability, Effect
from rules.common.abilities.sentences import PROMPTS, RENEWALS, SHOWINGS, WHENS
from rules.common.wording import capitalized

_REACHES = {
    "self": "Oneself",
    "target": "A target",
    "allies": "Allies nearby",
    "enemies": "Enemies nearby",
    "area": "An area",
}
_SHAPES = {"burst": "Burst", "cone": "Cone", "line": "Line"}
_WITH_A_ROLL = ("always", "hit", "wounding_hit", "being_hit")
_SELDOM_SET = ("dice_show", "only_while", "unless", "stopped_by", "when_down")
_BLANK = Ability()


def _titles(names: dict[str, str]) -> dict[str, str]:
    return {key: capitalized(name) for key, name in names.items()}


def _damage_titles(words: Vocabulary) -> dict[str, str]:
    return {key: f"{capitalized(name)} damage" for key, name in words.rules.damage_types.items()}


class AbilityForm(PartForm):
    """Once it is cleaned, `ability` is as much as could be read, even if the form isn't valid."""

    def __init__(self, data: QueryDict | None, ability: Ability, words: Vocabulary, setting: Setting) -> None:
        # The page behind the dialog may have a field called "name" too.
        super().__init__(data, auto_id="ability-%s")
        self.ability, self.setting = ability, setting
        self._add_fields(ability, words)
        self.initial.update({name: getattr(ability, name) for name in self.fields if hasattr(ability, name)})
        self.initial.update(uses=ability.uses or None, size=ability.size or 15)
        held = {str(place): effect for place, effect in enumerate(ability.effects)}
        rows = list(held) if data is None else [*dict.fromkeys(filter(_is_row, data.getlist("effects")))]
        self.has_too_many = len(rows) > MOST_EFFECTS
        fresh = Effect(next(iter(words.rules.kinds)))
        self.effects = [EffectForm(data, row, held.get(row, fresh), words, self) for row in rows[: MOST_EFFECTS + 1]]
        self.blank_effect = EffectForm(None, "__row__", fresh, words, self)

    def _add_fields(self, ability: Ability, words: Vocabulary) -> None:
        fields, setting = self.fields, self.setting
        whens = {key: name for key, name in WHENS.items() if key != "use" or setting.can_be_used or ability.when == key}
        name_box = forms.TextInput({"placeholder": setting.default_name, "autocomplete": "off"})
        fields["name"] = forms.CharField(label="Name", max_length=60, required=False, widget=name_box)
        fields["when"] = choice("When", whens)
        fields["reacts_to"] = choice("To", _titles(PROMPTS))
        fields["share"] = number("At this % of health or less", 1, 99)
        fields["on"] = choice("On whom", _REACHES)
        fields["shape"] = choice("Shape", _SHAPES)
        fields["size"] = number("Length in feet", 0, MOST_FEET, step=5)
        fields["range"] = number("Feet away (0 is touch)", 0, MOST_FEET, step=5)
        self.add_roll_fields("Roll to resist", "None", words, ability.save)
        fields["halves"] = forms.BooleanField(label="Whoever resists still takes half the damage", required=False)
        fields["uses"] = number("Uses", 0, 99, placeholder="No limit")
        fields["renews"] = choice("Number of uses", _titles(RENEWALS))
        fields["every"] = number("Once every how many rounds", 1, 99)
        fields["dice_show"] = choice("Only if the dice show", {"": "Anything", **_titles(SHOWINGS)})
        fields["only_while"] = choice("Only while the user is", {"": "—", **words.conditions}, ability.only_while)
        fields["unless"] = choice("Not while the user is", {"": "—", **words.conditions}, ability.unless)
        fields["stopped_by"] = choice("Stopped for a round by", {"": "—", **_damage_titles(words)})
        fields["when_down"] = forms.BooleanField(label="It goes on while the user is down", required=False)

    def applicable(self) -> dict[str, str]:
        when, on = self.entered("when"), self.entered("on")
        is_burst = on == "area" and self.entered("shape") == "burst"
        can_resist = on != "self" and when != "always"
        kinds = {one.entered("does") for one in self.effects}
        is_limited = when != "always" or "reroll" in kinds
        labels = self.labelled(
            name=True,
            when=True,
            reacts_to=when == "reaction",
            share=when == "below",
            on=True,
            shape=on == "area",
            size=on == "area",
            range=on in ("allies", "enemies") or (on == "target" and when != "use") or is_burst,
            skill=can_resist,
            difficulty=can_resist and self.entered("skill"),
            halves=can_resist and self.entered("skill") and "harm" in kinds,
            uses=is_limited,
            renews=is_limited and str(self.entered("uses")) not in ("", "0"),
            every=is_limited,
            dice_show=when in _WITH_A_ROLL,
            only_while=True,
            unless=True,
            stopped_by=when not in ("always", "use") and self.setting.rules.damage_types,
            when_down=when in ("round", "being_hit", "ally_falling"),
        )
        if is_burst:
            labels |= {"size": "Radius in feet", "range": "Feet to its centre (0 is the user)"}
        elif on == "target" and when not in ("action", "use"):
            labels["range"] = "Within feet (0 is any)"
        return labels

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        for effect_form in self.effects:
            effect_form.full_clean()
        own = {name: data.get(name) or getattr(_BLANK, name) for name in self.fields if hasattr(_BLANK, name)}
        effects = tuple(one.read() for one in self.effects)
        self.ability = replace(self.ability, **own, save=self.roll(), effects=effects)
        if self.has_too_many:
            self.add_error(None, f"An ability can have at most {MOST_EFFECTS} effects.")
        for flaw in flaws(self.ability, self.setting):
            form = self if flaw.effect is None else self.effects[flaw.effect]
            field = form.about_field if isinstance(form, EffectForm) and flaw.field == "about" else flaw.field
            if field not in form.applicable():
                self.add_error(None, flaw.text)
            elif field not in form.errors:
                form.add_error(field, flaw.text)
        return data

    def is_valid(self) -> bool:
        return super().is_valid() and not any(one.errors for one in self.effects)

    def faults(self) -> Iterator[str]:
        for form in (self, *self.effects):
            for errors in form.errors.values():
                yield from map(str, errors)

    def shown_labels(self) -> dict[str, str]:
        """For the page, by each field's name there."""
        return {
            form.add_prefix(name): label for form in (self, *self.effects) for name, label in form.applicable().items()
        }

    def groups(self) -> dict[str, list[tuple[forms.BoundField, bool]]]:
        cells, names = self.cells(), list(self.fields)
        resisting, limits, seldom = (names.index(name) for name in ("skill", "uses", _SELDOM_SET[0]))
        return {
            "first": cells[:resisting],
            "resisting": cells[resisting:limits],
            "limits": cells[limits:seldom],
            "seldom": cells[seldom:],
        }

    @property
    def has_seldom_set(self) -> bool:
        return any(self.entered(name) for name in _SELDOM_SET)


def _is_row(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,4}", text))
