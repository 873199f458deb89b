"""Reading a character's history, and reverting its edits."""

from typing import NamedTuple

from campaigns.models import Member
from characters import editing
from characters.models import Character, Edit
from characters.profile import PORTRAIT
from characters.sections import is_gms_alone, sections_of, under
from rules.common.documents import Changes, value_at
from rules.common.fields import Field, titled
from rules.common.wording import in_words
from rules.engine.errors import Illegal, Malformed, Stale


class HistoryRow(NamedTuple):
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
                else [f for row in sorted(rows) for f in under(f"{section.rows}.{row}", section.fields)]
            )
            self.fields |= {field.path: field for field in fields}
        self._places = {path: place for place, path in enumerate(self.fields)}

    def rows(self, edit: Edit) -> list[HistoryRow]:
        return [row for path in self._paths(edit) if (row := self._row(path, *edit.changes[path]))]

    def _paths(self, edit: Edit) -> list[str]:
        """In the order of the sheet's fields, and then those that have none."""
        return sorted(edit.changes, key=lambda path: (self._places.get(path, len(self._places)), path))

    def _row(self, path: str, old: object, new: object) -> HistoryRow | None:
        field, now = self.fields.get(path), value_at(self.character.document, path)
        if path == PORTRAIT:
            return HistoryRow(
                "Portrait",
                "a picture" if old else "none",
                "another" if old and new else "a picture" if new else "none",
                "",
            )
        # Anything else without a field is a system's own bookkeeping.
        if not (field or isinstance(old or new, dict)):
            return None
        label = field.label if field else titled(path.split(".")[1])
        before, after, since = (in_words(value, field) or "none" for value in (old, new, now))
        return HistoryRow(label, before, after, "" if now == new else since)

    def _undoing(self, edit: Edit) -> Changes:
        changes = {path: edit.changes[path][0] for path in self._paths(edit)}
        if changes.get(PORTRAIT) and not self.character.campaign.pictures.filter(key=changes[PORTRAIT]).exists():
            del changes[PORTRAIT]
        return changes

    def warning(self, edit: Edit) -> str:
        """The rules that reverting this would break."""
        try:
            return " ".join(editing.new_problems(self.character, self._undoing(edit)).values())
        except Malformed:
            return ""

    def revert(self, edit: Edit, member: Member, allow: bool = False) -> None:
        character, changes = self.character, self._undoing(edit)
        if not changes:
            raise Illegal("That picture is gone. Only the portrait before the present one is kept.")
        if all(value_at(character.document, path) == old for path, old in changes.items()):
            raise Stale("That change has been reverted already.")
        try:
            editing.with_changes(character, changes)
        except Malformed as error:
            raise Illegal("What this changed has been removed since. Revert that first.") from error
        locked = [f.label for path in changes if (f := self.fields.get(path)) and is_gms_alone(f, character)]
        if locked and not member.is_gm:
            raise Illegal(f"Only the GM can change this: {', '.join(locked)}.")
        if (problems := self.warning(edit)) and not (member.is_gm and allow):
            way_on = "Reload this page to allow it." if member.is_gm else "The GM can revert it anyway."
            raise Illegal(f"{problems} {way_on}")
        editing.apply(character, changes, member, "Reverted, and allowed by the GM" if problems else "Reverted")
