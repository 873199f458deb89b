"""Forms for the holdings: records, transfers, days, damage, repairs and a defence's outcome."""

from typing import Any, cast

from django import forms
from msgspec.structs import replace

from campaigns.models import Member
from characters.belongings.loot_forms import things_field
from characters.edit_forms import EditForm
from characters.ledger import PARTY, WORLD
from characters.models import Character
from holdings import calendar, grounds, records
from holdings.record_names import RecordNames
from rules.common.comments import without_comments
from rules.common.documents import changed, plain, typed
from rules.common.fields import Choices, Field, fields_of
from rules.common.holdings.all_records import AllRecords, reassessed
from rules.common.holdings.records import (
    MAX_COINS,
    Asset,
    Charter,
    Component,
    Project,
    Record,
    Settlement,
    Shop,
    Stronghold,
    Threat,
    hidden,
)
from rules.common.setup import Document
from rules.common.wording import capitalized
from rules.engine.errors import Malformed

_NOTE = Field("gm_note", "Note for the GM alone", "long", default="", optional=True, high=5000)
_EARNINGS = {"adds", "income", "upkeep"}
_NEEDS_A_CAUSE = {"tier", "reputation", "impact", "holder"}


def _coins(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=MAX_COINS, required=False)


class RecordForm(EditForm):
    record: Record

    def __init__(
        self, member: Member, names: RecordNames, kind: type[Record], old: Record | None, given: Document, data: Any
    ) -> None:
        self.member, self.names, self.kind, self.old = member, names, kind, old
        fields = [field for field in fields_of(kind) if member.is_gm or field.source != "foe"]
        fields = [field for field in fields if kind is not Charter or field.path not in ("name", "text")]
        if not member.is_gm or kind in (Charter, Stronghold, Shop, Threat):
            fields = [field for field in fields if field.path != "is_hidden"]
        if kind is Component and not member.campaign.system.has_map:
            fields = [field for field in fields if field.path not in ("stands", "course")]
        if member.is_gm and kind is not Charter:
            fields.append(_NOTE)
        super().__init__(member.campaign, fields, (plain(old) if old else {}) | given, data, sources=names.sources)
        if "gm_note" in self.fields:
            self.fields["gm_note"].widget.attrs["rows"] = 3
        if kind is Settlement:
            self.fields["tier"].help_text += " Until then, nothing is on sale."
        if kind is Shop:
            self.fields["at"].help_text = "With one, it sells only what that settlement's supply tier allows."
        self._name_the_blanks()
        if old and kind is not Charter:
            self.fields["cause"] = forms.CharField(label="Why it changed", max_length=200, required=False)

    def _name_the_blanks(self) -> None:
        """An empty choice can mean the Stronghold, or no change, and then “None” would mislead."""
        blanks = {"at": ""} if issubclass(self.kind, Asset | Component | Project) else {}
        if self.kind is Project:
            blanks |= {"adds": "Nothing", "rebuilds": "Nothing", "condition": "As it is"}
        for name, blank in blanks.items():
            if isinstance(field := self.fields.get(name), forms.ChoiceField):
                choices = cast(Choices, field.choices)
                field.choices = [(value, label if value else blank) for value, label in choices if value or blank]

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        if self.errors:
            return cleaned
        needs = [self.described[path].label for path in self.changes if path in _NEEDS_A_CAUSE]
        if self.old and needs and not self.cleaned_data["cause"]:
            self.add_error("cause", f"Say what changed the {' and '.join(needs)}: the chronicle keeps it.")
        document = changed(
            self.document, self.changes | {"gm_note": None, "id": self.old.id if self.old else records.new_id()}
        )
        try:
            record = typed(document, self.kind)
        except Malformed as error:
            raise forms.ValidationError(str(error)) from error
        if isinstance(record, Asset | Component | Project) and not record.at:
            record = replace(record, at=records.STRONGHOLD)
        # One that was stored so can still be edited in other ways.
        if isinstance(record, Project) and record.has_idle_figures and not _EARNINGS.isdisjoint(self.changes):
            self.add_error(
                "adds", "Only a facility, staff or stock has income or upkeep. Choose one, or set both to 0."
            )
        if self._goes_into_hiding(record):
            record = hidden(record)
        if isinstance(record, Component) and "course" in self.changes:
            try:
                grounds.check_course(self.member.campaign, record)
            except Malformed as error:
                self.add_error("course", str(error))
        self.record = reassessed(record, self.member.campaign.day) if isinstance(record, Settlement) else record
        return cleaned

    def _goes_into_hiding(self, record: Record) -> bool:
        """Whether it is being put in a hidden settlement."""
        at = getattr(record, "at", "")
        place = records.load_records(self.member.campaign, [at]).one(Settlement, at)
        return bool(place and place.is_hidden and at != getattr(self.old, "at", ""))

    def summary(self) -> str:
        """What changed, apart from the GM's note, comments and long texts."""
        parts = []
        for path, value in self.changes.items():
            field = self.described[path]
            if field.kind != "long" and field.source != "foe":
                old, new = (
                    without_comments(self.names.in_words(field, one)).strip() for one in (self.current[path], value)
                )
                if old != new:
                    parts.append(f"{field.label} {old or 'none'} → {new or 'none'}")
        return "; ".join(parts)


class TransferForm(forms.Form):
    source = forms.ChoiceField(label="From")
    destination = forms.ChoiceField(label="To")
    coins = forms.IntegerField(min_value=1, max_value=MAX_COINS)
    reason = forms.CharField(max_length=60, required=False, help_text="Optional, for the ledger.")

    def __init__(self, member: Member, living: list[Character], data: Any, source: str = "") -> None:
        super().__init__(data, initial={"source": source})
        self._currency = member.campaign.currency
        self._names = {one.piece: one.name for one in living} | {PARTY: "the party"}
        own = [character for character in living if character.is_editable_by(member)]
        party, world = (PARTY, "The party's treasury"), (WORLD, "Elsewhere: found, spent or lost")
        sources = [*[(one.piece, one.name) for one in own], party]
        if member.is_gm:
            sources.insert(0, world)
        self.fields["source"] = forms.ChoiceField(label="From", choices=sources)
        self.fields["destination"] = forms.ChoiceField(
            label="To", choices=[party, *[(one.piece, one.name) for one in living], world]
        )
        self.fields["coins"].label = self._currency.capitalize()

    def clean(self) -> dict[str, Any] | None:
        if not self.errors and self.cleaned_data["source"] == self.cleaned_data["destination"]:
            raise forms.ValidationError("Choose two different places.")
        return self.cleaned_data

    def in_words(self) -> str:
        giver, taker = (self._names.get(self.cleaned_data[end]) for end in ("source", "destination"))
        amount = f"{self.cleaned_data['coins']:,} {self._currency}"
        if giver and taker:
            return capitalized(f"{giver} gives {amount} to {taker}")
        return capitalized(f"{giver} spends {amount}" if giver else f"{taker} gains {amount}")


class DaysForm(forms.Form):
    days = forms.IntegerField(min_value=1, max_value=calendar.MAX_DAYS, initial=7)


class DamageForm(forms.Form):
    damage = forms.IntegerField(min_value=1, max_value=9999)
    interaction = forms.ChoiceField(
        label="Against this type it has",
        choices=[("none", "Nothing special"), ("resist", "Resistance"), ("weak", "Weakness"), ("immune", "Immunity")],
    )
    by_hand = forms.BooleanField(label="With a hand weapon", required=False)
    braced = forms.BooleanField(label="Its reinforcement applies to this", required=False, initial=True)
    cause = forms.CharField(max_length=200)


class RepairForm(forms.Form):
    brace = forms.TypedChoiceField(
        label="Material's Durability", coerce=int, initial=6, choices=[(n, f"d{n}") for n in (4, 6, 8, 10, 12)]
    )
    mark = forms.IntegerField(label="Against", min_value=2, max_value=40)
    cost = _coins("Materials, from the party's purse")
    equipped = forms.BooleanField(label="Tools and materials are at hand")

    def __init__(
        self, member: Member, all_records: AllRecords, workers: list[Character], reinforcing: bool, data: Any
    ) -> None:
        super().__init__(data, initial={"mark": member.campaign.system.economy.usual_mark})
        self.workers = {one.piece: one for one in workers if one.is_editable_by(member)}
        self.fields["worker"] = forms.ChoiceField(
            label="Who does the work", choices=[(id, one.name) for id, one in self.workers.items()]
        )
        self.order_fields(["worker"])
        if not reinforcing:
            del self.fields["brace"]
        if not member.is_gm:
            self.fields["mark"].disabled = True
        if not (member.is_gm or all_records.charter.players_decide):
            del self.fields["cost"]


class DefenceOutcomeForm(forms.Form):
    """What a defence cost and won."""

    plunder, loot = _coins("Coins plundered"), _coins("Coins looted")
    items = things_field("Things looted, for the stash")

    def __init__(self, all_records: AllRecords, holding: str, fallen: dict[str, int], data: Any) -> None:
        super().__init__(data)
        self.components = [one for one in all_records.all(Component) if one.at == holding and one.marks < one.integrity]
        self.assets = [one for one in all_records.all(Asset) if one.at == holding and one.count]
        for part in self.components:
            self.fields[part.id] = forms.IntegerField(
                label=f"{part.name}: more marks", min_value=0, max_value=part.integrity - part.marks, initial=0
            )
        for asset in self.assets:
            initial = min(fallen.get(asset.id, 0), asset.count)
            self.fields[asset.id] = forms.IntegerField(
                label=f"{asset.name}: lost, of {asset.count}", min_value=0, max_value=asset.count, initial=initial
            )
        self.order_fields([one.id for one in (*self.components, *self.assets)])

    def outcome(self) -> dict[str, Any]:
        sent = self.cleaned_data
        return {
            "marks": {one: sent[one.id] for one in self.components if sent[one.id]},
            "dead": {one: sent[one.id] for one in self.assets if sent[one.id]},
            "plunder": sent["plunder"] or 0,
            "loot": sent["loot"] or 0,
            "items": sent["items"],
        }
