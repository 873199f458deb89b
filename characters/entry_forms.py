"""The form for a catalogue entry."""

from copy import deepcopy
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.models import Campaign
from campaigns.pictures import of_foes
from characters import catalogue
from characters.added_skills import with_added_skills
from characters.belongings.names import CatalogueNames
from characters.edit_forms import EditForm
from characters.house_forms import house_fields, house_flaws, with_duration
from characters.sections import creature_sections
from rules.common.abilities.own_condition import OwnCondition
from rules.common.documents import changed, plain, typed
from rules.common.entries import Creature, Entry, Foe
from rules.common.fields import Field, Section, fields_of
from rules.common.house_entries import HOUSE_TYPES
from rules.common.setup import Document
from rules.common.things import Thing, in_order
from rules.engine.errors import Malformed

_CARRIES = Field("carries", "Things carried, one to a line", "long", default="", optional=True, high=60_000)
_FOES_FIRST = {name: n for n, name in enumerate(("name", "text", "is_told", "notes", "emblem", "upload", "no_picture"))}


class EntryForm(EditForm):
    """A whole catalogue entry. A creature's sheet is part of it, and needn't be legal."""

    entry: Entry

    def __init__(
        self, campaign: Campaign, kind: type[Entry], document: Document, data: Any, slug: str = "", files: Any = None
    ) -> None:
        self.campaign = campaign
        self.system, self.kind, self.slug, self.noun = campaign.system, kind, slug, kind.noun
        self._names, fields = CatalogueNames(campaign), fields_of(kind)
        if kind is Foe and "things" in self.system.sheet_type.__struct_fields__:
            self._carried = in_order(typed(document.get("sheet", {}).get("things", {}), dict[str, Thing]))
            document = document | {"carries": "\n".join(one.label for one in self._carried)}
            fields = (*fields, _CARRIES)
        fields = house_fields(campaign, kind, fields, document, is_new=not slug)
        self.sections = [Section("entry", "", fields)]
        if issubclass(kind, Creature):
            document = document | {"sheet": self.system.full_sheet(document.get("sheet", {}))}
            sheet = self.system.sheet(document["sheet"])
            self.sections += with_added_skills(
                campaign, sheet, creature_sections(self.system, sheet, kind), kind is Foe
            )
        self.sections = self.chosen_sections(document)
        asked = [field for section in self.sections for field in section.fields]
        super().__init__(campaign, asked, document, data, files=files or None)
        if kind is Foe:
            self.fields["upload"] = deepcopy(of_foes.FIELD)
            if document.get("picture"):
                self.fields["no_picture"] = forms.BooleanField(label="Remove the picture", required=False)
        if "carries" in self.fields:
            self.fields["carries"].widget.attrs["rows"] = 2

    @property
    def holds_at_once(self) -> bool:
        return self.kind in HOUSE_TYPES

    def chosen_sections(self, document: Document) -> list[Section]:
        """For a subclass that asks for more, or less."""
        return self.sections

    def keep_picture(self) -> None:
        """Store a foe's new picture, and put it on `entry`. Call it once the form is valid."""
        if webp := self.cleaned_data.get("upload"):
            self.changes["picture"] = of_foes.store(self.campaign, webp)
        elif self.cleaned_data.get("no_picture"):
            self.changes["picture"] = ""
        else:
            return
        self.entry = replace(self.entry, picture=self.changes["picture"])

    def _things_carried(self, lines: list[str]) -> Document:
        stored: Document = plain(self._names.relisted(self._carried, lines))
        return stored

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        if self.errors:
            return cleaned
        document = changed(self.document, self.changes | {"carries": None})
        if "carries" in self.changes:
            lines = (self.changes.pop("carries") or "").splitlines()
            document = changed(document, {"sheet.things": self._things_carried(lines)})
        if self.kind is OwnCondition:
            document = with_duration(document, self.values())
        document["id"] = self.slug or catalogue.new_slug(document["name"])
        try:
            if "sheet" in document:
                document["sheet"] = self.system.full_sheet(document["sheet"])
            self.entry = typed(document, self.kind)
        except Malformed as error:
            self.refuse(error)
        else:
            for path, flaw in (*self.entry.flaws(), *house_flaws(self.campaign, self.entry, is_new=not self.slug)):
                self.add_error(path if path in self.fields else None, flaw)
        return cleaned

    def groups(self) -> list[dict[str, Any]]:
        groups: list[dict[str, Any]] = []
        for section in self.sections:
            fields = [self[field.path] for field in section.fields]
            if section.key == "entry":
                fields += [self[name] for name in ("upload", "no_picture") if name in self.fields]
                fields.sort(key=lambda field: _FOES_FIRST.get(field.name, len(_FOES_FIRST)) if self.kind is Foe else 0)
            arrangement = [f"systems/{self.system.id}/forms/{section.key}.html", "characters/forms/plain.html"]
            is_open = len(groups) < 2 or any(field.errors for field in fields)
            groups.append({"title": section.title, "fields": fields, "arrangement": arrangement, "is_open": is_open})
        return groups
