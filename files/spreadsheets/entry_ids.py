"""Which entry of the catalogue a row is about, or else the id of the new one."""

import re
from collections.abc import Container, Sequence
from hashlib import sha256

from files.spreadsheets.cells import unescape_formula
from rules.common.entries import Entry
from rules.common.folding import fold_name


def _key(name: str) -> str:
    return fold_name(unescape_formula(name))


class EntryIds:
    def __init__(self, kind: type[Entry], catalogue: Sequence[Entry], listed: Container[str | None]) -> None:
        """`listed` are the ids that the sheet's own rows give."""
        self.kind, self.listed, self.by_id = kind.kind, listed, {entry.id: entry for entry in catalogue}
        self.by_name = {_key(entry.name): entry for entry in catalogue if entry.kind == self.kind}
        self.given: dict[str, str] = {}
        """For each id that a new row brought, that row's name."""

    def existing(self, name: str, id: str | None = None) -> Entry | None:
        """The entry that a row updates, if any.

        An id only tells namesakes apart, so a row that is copied and renamed is a new entry.
        """
        if (same := self.by_id.get(id or "")) and (same.kind, _key(same.name)) == (self.kind, _key(name)):
            return same
        named = self.by_name.get(_key(name))
        is_anothers = named and id and id not in self.by_id and named.id in self.listed
        return None if is_anothers else named

    def new_id(self, name: str, id: str | None = None) -> str:
        """The id for a new entry, which is the same each time that the sheet is read."""
        key = _key(name)
        if id and id.isascii() and id.isprintable() and id not in self.by_id and self.given.setdefault(id, key) == key:
            return id
        id = f"{self.kind}:{key}"
        while (id := f"{re.sub(r'[^a-z0-9]+', '-', key)[:40]}-{sha256(id.encode()).hexdigest()[:10]}") in self.by_id:
            pass
        return id
