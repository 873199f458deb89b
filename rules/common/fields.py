"""A struct's fields described for a form: label, kind and bounds. The web apps need know no more than this."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct, inspect

from rules.common.entries import Entry

MAX_ROWS = 100
Choices = Sequence[tuple[Any, str]]
"""Values, which are words or numbers, and their labels."""


class Field(Struct, frozen=True):
    path: str
    """Keys into a document, parted by dots."""
    label: str
    kind: Literal["number", "text", "long", "flag", "choice", "entry", "rows"]
    default: Any = None
    optional: bool = False
    many: bool = False
    low: int | None = None
    high: int | None = None
    """The greatest number, or the longest text."""
    choices: Choices = ()
    source: str = ""
    """Where the choices come from when they aren't fixed: a kind of entry, or a list such as "combatant"."""
    help: str = ""
    gm_only: bool = False
    settled: bool = False
    """Whether only the GM can change it once the character is made."""
    columns: Sequence["Field"] = ()
    """For rows, the fields of each. `high` is then the most that there can be."""
    givens: Sequence[str] = ()
    """For `many`: what everyone has anyway. A spreadsheet may list it, and it is passed over."""
    rule: str = ""
    """For a setting, the rule that it is part of."""
    for_characters: tuple[int, int] | None = None
    """The narrower bounds that hold for a character, and not for a foe."""
    derived: str = ""
    """For a figure that is set outright, the sheet's attribute that otherwise gives it."""


class Section(Struct, frozen=True):
    """A part of a sheet that is edited as one form."""

    key: str
    title: str
    fields: Sequence[Field]
    help: str = ""
    rows: str = ""
    """For a section of like rows, the path of the mapping that holds them. The fields are then one row's."""
    makes: bool = False
    """Whether it is a stage of making a character."""
    roll: Callable[[str], Any] | None = None
    """Given a character's id, the step that fills the section in with dice."""

    @property
    def can_be_rolled(self) -> bool:
        return self.roll is not None


def titled(word: str) -> str:
    return word[:1].upper() + word[1:].replace("_", " ")


def choices_of(values: Sequence[str]) -> Choices:
    return [(value, titled(value)) for value in values]


@cache
def fields_of(struct: type[Struct], prefix: str = "") -> tuple[Field, ...]:
    """The form fields of a struct. Nested structs are flattened, and a tuple of them is rows.

    `Meta(extra=…)` may set `hidden`, `long`, `choices`, `source` or `rule`. `outright.py` has two more.
    """
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    hints = get_type_hints(struct)
    return tuple(field for item in info.fields for field in _describe(item, prefix, _literals(hints[item.name])))


def bounds_for_characters(struct: type[Struct], path: str) -> tuple[int, int] | None:
    """The narrower bounds of the number at a path, if it has any."""
    kind, extra = inspect.type_info(struct), dict[str, Any]()
    for key in path.split("."):
        if isinstance(kind, inspect.DictType):
            inner = kind.value_type
        elif found := [item.type for item in getattr(kind, "fields", ()) if item.name == key]:
            inner = found[0]
        else:
            return None
        kind, _, extra, _, _ = _unwrap(inner)
    return extra.get("for_characters")


def _literals(hint: Any) -> list[str]:
    """A `Literal`'s values in the order in which they were written, which msgspec doesn't keep."""
    if get_origin(hint) is Literal:
        return [str(value) for value in get_args(hint)]
    return [value for part in get_args(hint) for value in _literals(part)]


def _describe(item: inspect.Field, prefix: str, literals: list[str]) -> Iterator[Field]:
    kind, schema, extra, optional, many = _unwrap(item.type)
    if extra.get("hidden"):
        return
    if isinstance(kind, inspect.StructType) and not issubclass(kind.cls, Entry) and many:
        label, most = schema.get("title") or titled(item.name), _most(item.type)
        help = schema.get("description", "")
        yield Field(prefix + item.name, label, "rows", [], True, high=most, help=help, columns=fields_of(kind.cls))
        return
    if isinstance(kind, inspect.StructType) and not issubclass(kind.cls, Entry):
        yield from fields_of(kind.cls, f"{prefix}{item.name}.")
        return
    default = None if item.default is msgspec.NODEFAULT else msgspec.to_builtins(item.default)
    yield Field(
        path=prefix + item.name,
        label=schema.get("title") or titled(item.name),
        default=list(default or ()) if many else default,
        optional=optional or default in ("", ()) or isinstance(kind, inspect.BoolType),
        many=many,
        help=schema.get("description", ""),
        for_characters=extra.get("for_characters"),
        rule=extra.get("rule", ""),
        derived=extra.get("derived", ""),
        **_shape(kind, extra, literals),
    )


def _most(kind: inspect.Type) -> int:
    while isinstance(kind, inspect.Metadata):
        kind = kind.type
    return getattr(kind, "max_length", None) or MAX_ROWS


def _unwrap(kind: inspect.Type) -> tuple[inspect.Type, dict[str, Any], dict[str, Any], bool, bool]:
    schema: dict[str, Any] = {}
    extra: dict[str, Any] = {}
    optional = many = False
    while True:
        if isinstance(kind, inspect.Metadata):
            schema, extra, kind = (kind.extra_json_schema or {}) | schema, (kind.extra or {}) | extra, kind.type
        elif isinstance(kind, inspect.UnionType):
            optional, kind = True, kind.types[0]
        elif isinstance(kind, inspect.VarTupleType):
            many, kind = True, kind.item_type
        else:
            return kind, schema, extra, optional, many


def _shape(kind: inspect.Type, extra: dict[str, Any], literals: list[str]) -> dict[str, Any]:
    match kind:
        case _ if "source" in extra:
            return {"kind": "choice", "source": extra["source"]}
        case _ if "choices" in extra:
            choices = extra["choices"]
            return {
                "kind": "choice",
                "choices": list(choices.items()) if isinstance(choices, dict) else choices_of(choices),
            }
        case inspect.LiteralType():
            return {"kind": "choice", "choices": choices_of(literals)}
        case inspect.IntType():
            return {"kind": "number", "low": kind.ge, "high": kind.le}
        case inspect.BoolType():
            return {"kind": "flag"}
        case inspect.StrType():
            return {"kind": "long" if extra.get("long") else "text", "high": kind.max_length}
        case inspect.StructType() if issubclass(kind.cls, Entry):
            return {"kind": "entry", "source": kind.cls.kind}
    raise TypeError(f"No form field suits {kind}")
