"""Stored types as plain JSON: one entry for each thing that is stored, and one for each field of each struct."""

from typing import get_origin

import msgspec
from msgspec import inspect

_NAMES = {
    inspect.AnyType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "bool",
    inspect.IntType: "int",
    inspect.FloatType: "float",
    inspect.StrType: "str",
    inspect.BytesType: "bytes",
    inspect.CustomType: "custom",
}
_LIMITS = ("ge", "gt", "le", "lt", "multiple_of", "min_length", "max_length", "pattern")


class Shapes:
    """A class's name is only a label in `entries`. Comparing goes by where a struct is held."""

    def __init__(self, roots):
        self.entries, self.structs, self._labels = {}, {}, {}
        for name, kind in zip(roots, inspect.multi_type_info(list(roots.values())), strict=True):
            self.entries[f"stored {name}"] = self._describe(kind)

    def _describe(self, kind):
        limits = {name: limit for name in _LIMITS if (limit := getattr(kind, name, None)) is not None}
        match kind:
            case inspect.Metadata():
                return self._describe(kind.type)
            case inspect.StructType() if not kind.array_like:
                tag = {"tag": [kind.tag_field, kind.tag]} if kind.tag_field else {}
                return {"type": "struct", "name": self._label(kind)} | tag
            case inspect.UnionType():
                return {"type": "union", "of": [self._describe(member) for member in kind.types]}
            case inspect.LiteralType():
                return {"type": "literal", "values": list(kind.values)}
            case inspect.DictType():
                return {"type": "dict", "of": [self._describe(kind.key_type), self._describe(kind.value_type)]} | limits
            case inspect.CollectionType():
                return {"type": "list", "of": [self._describe(kind.item_type)]} | limits
            case inspect.TupleType():
                return {"type": "tuple", "of": [self._describe(item) for item in kind.item_types]}
            case _ if type(kind) in _NAMES:
                return {"type": _NAMES[type(kind)]} | limits
        raise TypeError(f"Upgrades can't reach inside {kind}. Store it as a struct, a list or a dict.")

    def _label(self, kind):
        struct = get_origin(kind.cls) or kind.cls
        if struct not in self._labels:
            label = struct.__name__
            while label in self.structs:
                label += "'"
            self._labels[struct], self.structs[label] = label, struct
            for field in kind.fields:
                self.entries[f"{label}.{field.encode_name}"] = self._describe(field.type) | _presence(struct, field)
        return self._labels[struct]


def _presence(struct, field):
    if field.required:
        return {"required": True}
    # A default that is left out when saving is part of what the stored JSON means.
    is_simple = field.default is None or isinstance(field.default, bool | int | float | str | tuple)
    if struct.__struct_config__.omit_defaults and is_simple:
        return {"default": msgspec.json.decode(msgspec.json.encode(field.default))}
    return {}
