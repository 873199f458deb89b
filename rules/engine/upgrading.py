"""Bringing stored JSON up to the shapes that the code has today."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple, get_origin

import msgspec
from msgspec import Meta, Struct, inspect

from rules.engine.errors import Unreadable

Json = dict[str, Any]
Walk = Callable[[Any, Any], None]
"""Upgrades a value of a type, in place."""


class Upgrade(NamedTuple):
    """One change of stored shape. It is made to every stored `of`, or subclass of it, wherever that is held.

    `change` edits the JSON in place, and must allow for any field being left out. A struct gets all its upgrades, in
    order, before anything inside it gets its own. A web app's struct, which the rules can't import, is given by name.
    """

    of: type | str
    change: Callable[[Json], None]
    starters: tuple[str, ...] = ()
    """The ids of starter entries that came with it, and so are added to older campaigns' catalogues."""

    def applies_to(self, struct: Any) -> bool:
        struct = get_origin(struct) or struct
        return struct.__name__ == self.of if isinstance(self.of, str) else issubclass(struct, self.of)


class Versions(Struct, frozen=True, forbid_unknown_fields=True):
    """Each is one more than the number of upgrades that there were. Whatever is unstamped has the first."""

    shared: Annotated[int, Meta(ge=1)] = 1
    system: Annotated[int, Meta(ge=1)] = 1


def holds(contents: str) -> Meta:
    """Marks a field of plain JSON with what is in it, so that upgrades reach inside."""
    return Meta(extra={"holds": contents})


_type_info = cache(inspect.type_info)


class Upgrader:
    """`contents` says how to walk each field that is marked with `holds`, and each struct that sets `holds_json`."""

    def __init__(
        self, shared: Sequence[Upgrade], own: Sequence[Upgrade], contents: Mapping[str, Callable[[Any, Walk], None]]
    ) -> None:
        self._shared, self._own, self._contents = shared, own, contents
        self.versions = Versions(len(shared) + 1, len(own) + 1)

    def refuse_newer(self, stored: Versions) -> None:
        if stored.shared > self.versions.shared or stored.system > self.versions.system:
            raise Unreadable("That was saved by a newer Steel Age. Upgrade to open it.")

    def since(self, stored: Versions) -> list[Upgrade]:
        self.refuse_newer(stored)
        return [*self._shared[stored.shared - 1 :], *self._own[stored.system - 1 :]]

    def upgrade(self, value: Any, kind: Any, stored: Versions) -> None:
        """In place. Whatever isn't shaped like its type is left for decoding to refuse."""
        if pending := self.since(stored):
            try:
                self._walk(value, _type_info(kind), pending)
            except Exception as error:
                raise Unreadable("That was saved by an earlier Steel Age, and can't be brought up to date.") from error

    def upgrade_stamped(self, value: Json, kind: Any) -> None:
        """For a fight or a file, which has its own `versions`."""
        self.upgrade(value, kind, versions_in(value.get("versions", {})))
        value["versions"] = msgspec.to_builtins(self.versions)

    def _walk(self, value: Any, kind: inspect.Type, pending: list[Upgrade]) -> None:
        def walk(part: Any, its_type: Any) -> None:
            self._walk(part, _type_info(its_type), pending)

        parts: list[tuple[Any, inspect.Type]] = []
        match kind, value:
            case inspect.Metadata(extra={"holds": contents}), dict() | list():
                self._contents[contents](value, walk)
            case inspect.Metadata(), _:
                parts = [(value, kind.type)]
            case inspect.UnionType(), _:
                parts = [(value, member) for member in kind.types]
            case inspect.StructType(), dict() if kind.tag_field is None or value.get(kind.tag_field) == kind.tag:
                for upgrade in pending:
                    if upgrade.applies_to(kind.cls):
                        upgrade.change(value)
                if contents := getattr(kind.cls, "holds_json", ""):
                    self._contents[contents](value, walk)
                parts = [(value.get(field.encode_name), field.type) for field in kind.fields]
            case inspect.DictType(), dict():
                parts = [(part, kind.value_type) for part in value.values()]
            case inspect.CollectionType(), list():
                parts = [(part, kind.item_type) for part in value]
            case inspect.TupleType(), list():
                parts = list(zip(value, kind.item_types, strict=False))
        for part, its_kind in parts:
            if isinstance(part, dict | list):
                self._walk(part, its_kind, pending)


def versions_in(stamp: Any) -> Versions:
    try:
        return msgspec.convert(stamp, Versions)
    except msgspec.ValidationError as error:
        raise Unreadable("That doesn't say which version of Steel Age saved it.") from error
