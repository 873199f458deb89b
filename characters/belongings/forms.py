"""Forms for adding a thing, describing one, and saying how many."""

from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.models import Member
from characters.belongings.names import CatalogueNames
from rules.common.comments import has_comments, with_comments_of, without_comments
from rules.common.entries import MAX_NAME, MAX_NOTE, MAX_PRICE, Carriable
from rules.common.things import MAX_COUNT, Thing

MOST_SUGGESTED = 30


def count_field(most: int = MAX_COUNT) -> forms.IntegerField:
    return forms.IntegerField(label="How many", min_value=1, max_value=most, initial=1, required=False)


class _Described(forms.Form):
    name = forms.CharField(max_length=MAX_NAME, widget=forms.TextInput({"autocomplete": "off"}))
    price = forms.IntegerField(min_value=0, max_value=MAX_PRICE, required=False)
    note = forms.CharField(max_length=MAX_NOTE, required=False)

    def __init__(self, member: Member, data: Any, **kwargs: Any) -> None:
        super().__init__(data, auto_id="thing-%s", **kwargs)
        self.fields["price"].label = f"Price of one, in {member.campaign.currency}"
        # A price is what a thing sells for, so naming one is as good as taking coin.
        if not member.is_gm:
            del self.fields["price"]

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def _described(self, thing: Thing) -> Thing:
        price = self.cleaned_data.get("price", thing.price)
        # One that repeats the entry's would keep it from stacking with its like.
        own_price = None if price == replace(thing, price=None).unit_price else price
        return replace(thing, price=own_price, note=self.cleaned_data["note"])


class AddThingForm(_Described):
    """A thing from the catalogue or by name. Without `has_catalogue`, a name is only a name."""

    count = count_field()
    entry = forms.CharField(required=False)

    def __init__(self, member: Member, data: Any, has_catalogue: bool = True) -> None:
        super().__init__(member, data)
        self.has_catalogue, self._names = has_catalogue, CatalogueNames(member.campaign, member.is_gm)
        self.fields["name"].label, self.fields["name"].required = "What is it?", False

    def suggestions(self, words: str) -> list[Carriable]:
        return self._names.search(words[:MAX_NAME], MOST_SUGGESTED) if self.has_catalogue else []

    def clean_entry(self) -> Carriable | None:
        if not (id := self.cleaned_data["entry"]):
            return None
        if not self.has_catalogue:
            raise forms.ValidationError("Gear from the catalogue comes from a purchase, a gift, loot or the GM.")
        if not (entry := self._names.with_id(id)):
            raise forms.ValidationError("That is no longer in the catalogue.")
        return entry

    def clean(self) -> dict[str, Any] | None:
        if not self.errors and not (self.cleaned_data["name"] or self.cleaned_data["entry"]):
            self.add_error("name", "Give it a name.")
        return self.cleaned_data

    def thing(self) -> Thing:
        name, entry, count = self.cleaned_data["name"], self.cleaned_data["entry"], self.cleaned_data["count"] or 1
        if entry:
            return self._described(Thing.of(entry, count))
        return self._described(self._names.thing(name, count) if self.has_catalogue else Thing(name, count))


class DescribeThingForm(_Described):
    def __init__(self, member: Member, thing: Thing, data: Any) -> None:
        note = thing.note if member.is_gm else without_comments(thing.note).strip()
        super().__init__(member, data, initial={"name": thing.name, "price": thing.price, "note": note})
        self._thing, self._is_gm = thing, member.is_gm
        if thing.entry and member.is_gm:
            self.fields[
                "price"
            ].help_text = (
                f"Leave it empty for the catalogue's price, which is {replace(thing, price=None).unit_price:,}."
            )

    def clean_note(self) -> str:
        """The GM's comments outlast a player's edit."""
        note: str = self.cleaned_data["note"]
        if not self._is_gm and has_comments(self._thing.note):
            note = with_comments_of(self._thing.note, note)
        if len(note) > MAX_NOTE:
            raise forms.ValidationError("That is too long for this thing's note.")
        return note

    def thing(self) -> Thing:
        return replace(self._described(self._thing), name=self.cleaned_data["name"])


class CountForm(forms.Form):
    """How many of a stack to part with."""

    def __init__(self, thing: Thing, data: Any) -> None:
        super().__init__(data, auto_id="thing-%s")
        self._thing = thing
        self.fields["count"] = count_field(thing.count)
        self.fields["count"].error_messages["max_value"] = f"That is too many. The stack has only {thing.count:,}."

    def thing(self) -> Thing:
        return self._thing.counted(self.cleaned_data["count"] or 1)
