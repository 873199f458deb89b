"""Things: stacks of what someone holds, from the catalogue or just named."""

import re
from collections.abc import Iterable
from hashlib import blake2s
from typing import Annotated, ClassVar, Self, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.common.documents import plain, typed
from rules.common.entries import MAX_NAME, MAX_NOTE, Carriable, Entry, Price
from rules.common.folding import fold
from rules.common.setup import Document
from rules.engine.errors import Illegal, Stale

MAX_COUNT = 9_999
"""In one stack."""
MAX_STACKS = 500
"""With one holder."""
_MAX_STORED_STACKS = 3000
"""A list of items from an earlier release could have 2,500 lines, and none is lost."""

E = TypeVar("E", bound=Entry)
Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Wear = Annotated[dict[str, int | bool | str], Meta(max_length=10)]
"""A system's own figures for what has befallen one thing. It is empty while the thing is as good as new."""


class Thing(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stack of things that are alike in every way."""

    holds_json: ClassVar[str] = "entry beside its kind"

    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    count: Count = 1
    kind: Annotated[str, Meta(max_length=40)] = ""
    entry: Document | None = None
    """A copy of its catalogue entry, which is of that `kind`."""
    price: Price | None = None
    """For one. None while it follows its entry's."""
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""
    wear: Wear = {}

    @classmethod
    def of(
        cls, entry: Carriable, count: int = 1, *, price: int | None = None, note: str = "", wear: Wear | None = None
    ) -> Self:
        own_price = None if price == entry.price else price
        return cls(entry.name, count, entry.kind, plain(entry), own_price, note, wear or {})

    @property
    def entry_id(self) -> str:
        return str(self.entry.get("id", "")) if self.entry else ""

    @property
    def key(self) -> str:
        """The same for things that stack. It outlasts any edit to the catalogue entry, and can be part of a path.

        >>> Thing("Rope", 3).key == Thing("rope").key != Thing("Rope", note="Frayed").key
        True
        """
        name = "" if self.entry and self.entry.get("name") == self.name else fold(self.name)
        traits = msgspec.json.encode([name, self.kind, self.entry_id, self.price, self.note, self.wear], order="sorted")
        words = re.findall(r"[a-z0-9]+", (self.entry_id or name).lower())
        return f"{'-'.join(words)[:30] or 'thing'}-{blake2s(traits, digest_size=5).hexdigest()}"

    @property
    def unit_price(self) -> int:
        if self.price is not None:
            return self.price
        return int(self.entry.get("price", 0)) if self.entry else 0

    @property
    def label(self) -> str:
        """
        >>> Thing("Torch").label, Thing("Torch", 2).label
        ('Torch', 'Torch ×2')
        """
        return self.name if self.count == 1 else f"{self.name} ×{self.count}"

    def counted(self, count: int) -> Self:
        return replace(self, count=count)

    def entry_as(self, kind: type[E]) -> E | None:
        """Its entry, if that is of this kind."""
        return typed(self.entry, kind) if self.entry and self.kind == kind.kind else None


Key = Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,50}$")]
Things = Annotated[dict[Key, Thing], Meta(max_length=_MAX_STORED_STACKS, extra={"hidden": True})]
"""Stacks by their `key`. The order means nothing: see `in_order`."""


def added(things: Things, thing: Thing) -> Things:
    """
    >>> [one.label for one in added(stacked([Thing("Torch")]), Thing("Torch", 2)).values()]
    ['Torch ×3']
    """
    result = dict(things)
    _add(result, thing)
    return result


def stacked(things: Iterable[Thing]) -> Things:
    result: Things = {}
    for thing in things:
        _add(result, thing)
    return result


def _add(things: Things, thing: Thing) -> None:
    key = thing.key
    held = things.get(key)
    count = thing.count + (held.count if held else 0)
    if thing.count < 1:
        raise Illegal(f"Say how many of {thing.name}: at least 1.")
    if count > MAX_COUNT:
        raise Illegal(f"That would make {count:,} of {thing.name}, and a stack holds at most {MAX_COUNT:,}.")
    if not held and len(things) >= MAX_STACKS:
        raise Illegal(f"There is no room for {thing.name}: nobody can hold more than {MAX_STACKS} different things.")
    things[key] = (held or thing).counted(count)


def without(things: Things, key: str, count: int = 1) -> Things:
    held = things.get(key)
    if held is None:
        raise Stale("That is no longer there.")
    if count < 1:
        raise Illegal(f"Say how many of {held.name}: at least 1.")
    if count > held.count:
        raise Illegal(f"That takes {count:,} of {held.name}, out of only {held.count:,}.")
    if count < held.count:
        return things | {key: held.counted(held.count - count)}
    return {other: thing for other, thing in things.items() if other != key}


def in_order(things: Things) -> list[Thing]:
    return [things[key] for key in sorted(things, key=lambda key: (fold(things[key].name), key))]


def entries_in(things: Things, kind: type[E]) -> dict[str, E]:
    """The entries of the things of one kind, by the things' keys and in order."""
    of_kind = {key: thing for key, thing in things.items() if thing.kind == kind.kind and thing.entry}
    return {thing.key: typed(thing.entry, kind) for thing in in_order(of_kind)}


def figure_in(wear: Wear, name: str, most: int) -> int:
    """One count of a thing's wear, kept within what a sheet can hold.

    >>> figure_in({"strikes": 2}, "strikes", 99), figure_in({"strikes": "many"}, "strikes", 99)
    (2, 0)
    """
    figure = wear.get(name)
    return max(0, min(figure, most)) if isinstance(figure, int) else 0
