"""Forms that edit part of a document without losing anyone else's edit."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.html import format_html

from campaigns.markdown import readable
from campaigns.models import Campaign, Member
from campaigns.pictures import PictureField
from campaigns.reference import reference_for
from campaigns.web.concurrent_edits import fingerprint, fingerprints_in
from campaigns.web.field_forms import FieldsForm
from campaigns.web.widgets import RichLabel
from characters import catalogue, editing, profile
from characters.belongings.outfitting import with_stowing
from characters.gm_comments import NOTES
from characters.models import Character
from characters.sections import is_gms_alone, under
from rules.common.comments import adds_a_comment
from rules.common.documents import Changes, InvalidDocument, changed, plain, typed, value_at
from rules.common.entries import Entry
from rules.common.fields import Choices, Field, Section
from rules.common.setup import Document
from rules.common.wording import capitalized, in_words
from rules.engine.errors import Malformed


class EditForm(FieldsForm):
    """A form that yields only the changed fields. It carries a fingerprint of each value that it opened with."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        campaign: Campaign,
        fields: Sequence[Field],
        document: Document,
        data: Any = None,
        offers: Callable[[Entry], bool] = lambda entry: True,
        sources: Mapping[str, Choices] | None = None,
        **kwargs: Any,
    ) -> None:
        self.document, self.changes, self.conflicts = document, Changes(), list[forms.BoundField]()
        self.is_undecided = False
        self.entries = self._entries(campaign, fields, offers)
        listed = {kind: entry_choices(kind, fields, entries.values()) for kind, entries in self.entries.items()}
        sources = {"trait": list(campaign.system.traits.items()), **listed, **(sources or {})}
        sources |= _house_sources(campaign, fields)
        picked = {field.path: _ids(value_at(document, field.path), field) for field in fields if field.kind == "entry"}
        super().__init__(fields, changed(document, picked), sources, data, **kwargs)
        self.current = {path: self.initial[path] for path in self.described}
        self.fingerprints = {path: fingerprint(value) for path, value in self.current.items()}
        self.initial["seen"] = json.dumps(self.fingerprints)

    def _entries(
        self, campaign: Campaign, fields: Sequence[Field], offers: Callable[[Entry], bool]
    ) -> dict[str, dict[str, Entry]]:
        """The entries to choose from: the catalogue's, and any that are held but no longer in it."""
        entries: dict[str, dict[str, Entry]] = {field.source: {} for field in fields if field.kind == "entry"}
        for entry in filter(offers, catalogue.entries_of(campaign, entries) if entries else ()):
            entries[entry.kind][entry.id] = entry
        for field in (field for field in fields if field.kind == "entry"):
            held = value_at(self.document, field.path)
            for copy in filter(None, held or [] if field.many else [held]):
                entries[field.source].setdefault(copy["id"], typed(copy, campaign.system.entry_type(field.source)))
        return entries

    @property
    def has_choices(self) -> bool:
        return any(field.kind != "entry" or self.entries[field.source] for field in self.described.values())

    def clean(self) -> dict[str, Any] | None:
        seen = self.fingerprints | fingerprints_in(self.cleaned_data.get("seen", ""))
        for path, value in self.values().items():
            mine, theirs = fingerprint(value), fingerprint(self.current[path])
            if mine not in (seen[path], theirs) and (theirs == seen[path] or self._keeps_mine(path, value, theirs)):
                self.changes[path] = self._stored(self.described[path], value)
        if self.is_undecided:
            raise forms.ValidationError("This was changed while you were editing it. Choose what to keep.")
        return self.cleaned_data

    def full_clean(self) -> None:
        """Validate, and focus the first error, which on a phone may be far from the button."""
        super().full_clean()
        if not self.non_field_errors() and (faulty := next((name for name in self.fields if name in self.errors), "")):
            self.fields[faulty].widget.attrs["autofocus"] = True

    def _keeps_mine(self, path: str, value: Any, theirs: str) -> bool:
        """Whether the user chose their own value over a conflicting one.

        The answer names the value that it overrides, so a third edit asks again.

        An answered choice stays on the form, which may yet come back for another fault.
        """
        field, name = self.described[path], f"keep:{path}"
        self.is_undecided |= self.data.get(name) not in ("theirs", theirs)
        now, mine = (in_words(self._stored(field, one), field) or "none" for one in (self.current[path], value))
        choices = [
            ("theirs", format_html("<span><b>Saved meanwhile:</b> {}</span>", now)),
            (theirs, format_html("<span><b>Yours:</b> {}</span>", mine)),
        ]
        self.fields[name] = forms.ChoiceField(label=field.label, choices=choices, widget=forms.RadioSelect)
        self.conflicts.append(self[name])
        return bool(self.data.get(name) == theirs)

    def refuse(self, error: Malformed) -> None:
        """Show an error, beside its field if the message names one."""
        if not isinstance(error, InvalidDocument):
            self.add_error(None, str(error))
            return
        path = next((path for path in self.described if error.path and f".{path}".endswith(f".{error.path}")), None)
        self.add_error(path, f"{capitalized(error.why)}." if path or not error.path else str(error))

    def _stored(self, field: Field, value: Any) -> Any:
        if field.kind != "entry" or value is None:
            return value
        entries = self.entries[field.source]
        if not field.many:
            return plain(entries[value])
        # What stays ticked keeps its own copy, which may have a name or a note of its own.
        held = {copy["id"]: copy for copy in value_at(self.document, field.path) or [] if "own" in copy}
        return [held.get(id) or plain(entries[id]) for id in value]

    def own_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if not field.name.startswith("keep:")]


def _house_sources(campaign: Campaign, fields: Sequence[Field]) -> dict[str, Choices]:
    wanted = {field.source for field in fields}
    if "book-rule" in wanted:
        return {"book-rule": reference_for(campaign.system_id).choices()}
    return {"skill-base": list(campaign.system.checks.skill_bases.items())} if "skill-base" in wanted else {}


def _ids(held: Any, field: Field) -> Any:
    return [copy["id"] for copy in held or []] if field.many else held and held["id"]


def entry_choices(kind: str, fields: Sequence[Field], entries: Iterable[Entry]) -> Choices:
    is_ticked = any(field.many for field in fields if field.source == kind)
    return [(entry.id, _label(entry, is_ticked)) for entry in entries]


def _label(entry: Entry, is_ticked: bool) -> str:
    html, words = '<b>{}</b> <small>{}</small> <small class="muted">{}</small>', f"{entry.name} ({entry.summary})"
    return (
        RichLabel.of(format_html(html, entry.name, entry.summary, readable(entry.text)), words) if is_ticked else words
    )


def portrait_field() -> PictureField:
    return PictureField(
        side=profile.PORTRAIT_SIDE, square=True, help_text="Optional. It is shown instead of the emblem."
    )


class SectionForm(EditForm):
    """One section of a character's sheet, or one row of a section of rows."""

    def __init__(
        self, member: Member, character: Character, section: Section, data: Any = None, files: Any = None, row: str = ""
    ) -> None:
        self.member, self.character, self.section, self.row = member, character, section, row
        self.is_illegal = False
        # Moving between the steps of making a character keeps whatever is there. The last step checks the whole.
        self.next_step = data.get("then", "") if data and character.stage else ""
        fields = under(f"{section.rows}.{row}", section.fields) if section.rows else section.fields
        fields = [field for field in fields if member.is_gm or not is_gms_alone(field, character)]
        system, sheet = member.campaign.system, character.sheet

        def offers(entry: Entry) -> bool:
            return (member.is_gm and not character.stage) or (not entry.is_secret and system.suits(sheet, entry))

        super().__init__(
            member.campaign, fields, character.document, data, offers, files=files, auto_id=f"{section.key}-%s"
        )
        if section is profile.IDENTITY:
            if character.stage and character.name == profile.UNNAMED:
                self.initial["profile.name"] = ""
                self.fields["profile.name"].required = not self.next_step
            self.fields["portrait"] = portrait_field()
            if character.portrait_url:
                self.fields["no_portrait"] = forms.BooleanField(label="Remove the portrait", required=False)

    def clean(self) -> dict[str, Any] | None:
        if self.row and value_at(self.document, f"{self.section.rows}.{self.row}") is None:
            # Someone may have removed the row meanwhile, and then all of it is new again.
            self.cleaned_data["seen"] = ""
        if self.cleaned_data.get("profile.name") == "":
            del self.cleaned_data["profile.name"]
        self._keep_the_gms_comments_out()
        cleaned, problems = super().clean(), {}
        try:
            if not self.errors:
                self.changes = with_stowing(self.character, self.changes)
                problems = editing.new_problems(self.character, self.changes)
        except Malformed as error:
            self.refuse(error)
        if not (self.next_step or (self.member.is_gm and "allow" in self.data)):
            self._explain(problems)
        return cleaned

    def _keep_the_gms_comments_out(self) -> None:
        """Only the notes' are moved when a character gets a player, so no other field can ever take one."""
        player = self.character.player or self.character.kept_for
        for path in self.described if self.member.is_gm else ():
            text = self.cleaned_data.get(path)
            if not (isinstance(text, str) and adds_a_comment(str(self.current[path] or ""), text)):
                continue
            if player and not player.is_gm:
                why = f"{player.name} plays this character, and so would read your comment."
                self.add_error(path, f"{why} Put it on a secret page.")
            elif path not in NOTES:
                self.add_error(path, "Players could read a comment here. Put it in the character's notes.")

    def _explain(self, problems: Mapping[str, str]) -> None:
        for path, text in problems.items():
            # Part-way through making a character, other sections get their own turn.
            if not self.character.stage or any(own.startswith(path) for own in self.described):
                self.add_error(path if path in self.fields else None, text)
                self.is_illegal = True

    @property
    def balance(self) -> str:
        """What the form's figures add up to, as they stand."""
        system = self.member.campaign.system
        try:
            return system.balance(
                system.sheet(editing.with_changes(self.character, self.changes)["sheet"]), self.section.key
            )
        except Malformed:
            return ""

    @property
    def arrangement(self) -> list[str]:
        own = f"systems/{self.member.campaign.system_id}/forms/{self.section.key}.html"
        return [own, f"characters/forms/{self.section.key}.html", "characters/forms/plain.html"]
