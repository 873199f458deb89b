"""A deep copy of a board that shares whatever is frozen, with all that it has worked out."""

from copy import copy
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

T = TypeVar("T")
_PLAIN = frozenset({int, bool, str, tuple, type(None)})


def copied(value: T) -> T:
    twin: Any = value
    if isinstance(value, list):
        twin = [copied(item) for item in value] if value else []
    elif isinstance(value, dict):
        twin = {key: copied(item) for key, item in value.items()} if value else {}
    elif isinstance(value, set):
        twin = set(value)
    elif isinstance(value, Struct) and not value.__struct_config__.frozen:
        twin = copy(value)
        for name, part in zip(value.__struct_fields__, astuple(value), strict=True):
            if type(part) not in _PLAIN:
                setattr(twin, name, copied(part))
    return cast(T, twin)
