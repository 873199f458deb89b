"""Reading a character's history, and going back on it."""

from typing import NamedTuple

from campaigns.models import Member
from characters import editing
from characters.models import Character, Edit
from characters.sections import is_gms_alone, sections_of, under
from characters.wording import in_words
from rules.common.documents import value_at
from rules.common.fields import Field, titled
from rules.engine.errors import Illegal, Malformed, Stale


class Row(NamedTuple):
    label: str
    old: str
    new: str
    since: str
    """What it has become since, if that is something else again."""


class History:
    def __init__(self, character: Character) -> None:
        self.character, self.fields = character, dict[str, Field]()
        for section in sections_of(character):
            rows = value_at(character.document, section.rows) if section.rows else None
            fields = (
                section.fields
                if rows is None
                else [f for row in rows for f in under(f"{section.rows}.{row}", section.fields)]
            )
            self.fields |= {field.path: field for field in fields}

    def rows(self, edit: Edit) -> list[Row]:
        return [row for path, (old, new) in edit.changes.items() if (row := self._row(path, old, new))]

    def _row(self, path: str, old: object, new: object) -> Row | None:
        field, now = self.fields.get(path), value_at(self.character.document, path)
        if path == "profile.portrait":
            return Row(
                "Portrait",
                "a picture" if old else "none",
                "another" if old and new else "a picture" if new else "none",
                "",
            )
        # Anything else without a field is a system's own bookkeeping.
        if not (field or isinstance(old or new, dict)):
            return None
        label = field.label if field else titled(path.split(".")[1])
        return Row(label, in_words(old, field), in_words(new, field), "" if now == new else in_words(now, field))

    def revert(self, edit: Edit, member: Member) -> None:
        character, changes = self.character, {path: old for path, (old, _) in edit.changes.items()}
        if all(value_at(character.document, path) == old for path, old in changes.items()):
            raise Stale("That change has been reverted already.")
        try:
            editing.with_changes(character, changes)
        except Malformed as error:
            raise Illegal("What this changed has been removed since. Revert that first.") from error
        if not member.is_gm:
            if locked := [f.label for path in changes if (f := self.fields.get(path)) and is_gms_alone(f, character)]:
                raise Illegal(f"Only the GM can change this: {', '.join(locked)}.")
            if problems := editing.new_problems(character, changes):
                raise Illegal(f"{' '.join(problems.values())} The GM can revert it anyway.")
        editing.apply(character, changes, member, "Reverted")
