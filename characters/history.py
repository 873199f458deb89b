"""A character's history: the acts that have changed it, and what each changed, in words."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.text import Truncator

from campaigns.acts.kinds import KINDS
from campaigns.acts.values import Values, amount_in, is_amount, is_stack
from campaigns.models import Act, Change
from characters import roster
from characters.models import Character
from characters.profile import PORTRAIT
from characters.sections import sections_of, under
from rules.common.documents import value_at
from rules.common.fields import Field, titled
from rules.common.wording import in_words

_IN_A_TITLE, _SHORT = 3, 24
_WITHOUT_A_FIELD = {
    "standing": "In the party",
    "sheet.abilities": "Special abilities",
    "profile.purse": "Purse",
    "profile.items": "Items",
}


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

    def _changes(self) -> QuerySet[Change]:
        return self.character.campaign.changes.filter(kind=roster.KIND, record=self.character.piece)

    def acts(self) -> QuerySet[Act]:
        return self.character.campaign.acts.filter(pk__in=self._changes().values("act")).order_by("-pk")

    def values_of(self, acts: Sequence[Act]) -> dict[int, Values]:
        """What each did from first to last, since a fight writes a sheet many times."""
        found: dict[int, Values] = defaultdict(dict)
        for act, values in self._changes().filter(act__in=acts).values_list("act", "values"):
            for path, (old, new) in values.items():
                found[act].setdefault(path, [old, new])[1] = new
        return found

    def rows(self, values: Values) -> list[HistoryRow]:
        """In the order of the sheet's fields, and then those that have none."""
        paths = sorted(values, key=lambda path: (self._places.get(path, len(self._places)), path))
        rows = (self._row(path, *values[path]) for path in paths if values[path][0] != values[path][1])
        return [row for row in rows if row]

    def summary(self, values: Values) -> str:
        """Such as "Borin: Health 12 → 9"."""
        rows = self.rows(values)
        parts = [
            f"{row.label} {row.old} → {row.new}"
            if row.old != row.new and max(len(row.old), len(row.new)) <= _SHORT
            else f"{Truncator(row.label).chars(_SHORT)} rewritten"
            for row in rows[:_IN_A_TITLE]
        ]
        more = f" and {len(rows) - _IN_A_TITLE} more" if len(rows) > _IN_A_TITLE else ""
        return f"{self.character.name}: {', '.join(parts) or 'a change to the sheet'}{more}"

    def _row(self, path: str, old: Any, new: Any) -> HistoryRow | None:
        kind = KINDS[roster.KIND]
        if is_stack(kind, path):
            return HistoryRow((old or new).get("name", "A thing"), str(amount_in(old)), str(amount_in(new)), "")
        field, now = self.fields.get(path), value_at(self.character.document, path)
        if path == PORTRAIT:
            return HistoryRow(
                "Portrait",
                "a picture" if old else "none",
                "another" if old and new else "a picture" if new else "none",
                "",
            )
        # Anything else without a field is a system's own bookkeeping.
        if not (field or path in _WITHOUT_A_FIELD or isinstance(old or new, dict)):
            return None
        label = field.label if field else _WITHOUT_A_FIELD.get(path) or titled(path.split(".")[1])
        before, after, since = (in_words(value, field) or "none" for value in (old, new, now))
        has_moved = now != new and path != "standing" and not is_amount(kind, path)
        return HistoryRow(label, before, after, since if has_moved else "")
