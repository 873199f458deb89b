"""Whether all that could be stored in one set of shapes can be read in another."""

from typing import NamedTuple


class Break(NamedTuple):
    root: str
    where: str
    why: str
    holders: tuple[str, ...]
    """The labels, in the newer shapes, of the structs on the way to it."""


def _fields(entries, label):
    return {key.partition(".")[2]: kind for key, kind in entries.items() if key.startswith(f"{label}.")}


def _members(kind):
    """All the literals of a union count as one."""
    members = kind["of"] if kind["type"] == "union" else [kind]
    values = [value for member in members for value in member.get("values", ())]
    others = [member for member in members if member["type"] != "literal"]
    return [*others, {"type": "literal", "values": values}] if values else others


def _counterpart(old, members):
    """The member of a union that would be asked to read it."""
    wider = {"literal": ("str", "int"), "int": ("float",), "tuple": ("list",)}.get(old["type"], ())
    for name in (old["type"], *wider, "any"):
        for new in members:
            if new["type"] == name and (name == "any" or new.get("tag") == old.get("tag")):
                return new
    return None


def _tightened(old, new):
    for limit in ("ge", "gt", "min_length"):
        if limit in new and (limit not in old or new[limit] > old[limit]):
            yield limit
    for limit in ("le", "lt", "max_length"):
        if limit in new and (limit not in old or new[limit] < old[limit]):
            yield limit
    yield from (limit for limit in ("multiple_of", "pattern") if limit in new and new[limit] != old.get(limit))


def _changes(old, new):
    """Each pair of parts, or else what is wrong."""
    for member in _members(old):
        if (match := _counterpart(member, _members(new))) is None:
            yield f"can no longer be {member.get('name', member['type'])}"
        elif match["type"] == "literal":
            if gone := [value for value in member["values"] if value not in match["values"]]:
                yield f"can no longer be {', '.join(map(repr, gone))}"
        elif tighter := list(_tightened(member, match)):
            yield f"has a tighter limit ({', '.join(tighter)})"
        elif match["type"] == "tuple" and len(member["of"]) != len(match["of"]):
            yield "has another length"
        elif match["type"] == "struct":
            yield member["name"], match["name"]
        elif "of" in match:
            for place, part in enumerate(member["of"]):
                yield from _changes(part, match["of"][0 if match["type"] == "list" else place])


class _Comparison:
    def __init__(self, old, new, root):
        self.old, self.new, self.root = old, new, root

    def compare(self, old, new, where, way=()):
        """`way` is the pairs of structs, old and new, that hold it."""
        for change in _changes(old, new):
            if isinstance(change, str):
                yield self._break(where, change, way)
            elif change not in way:
                yield from self._compare_structs((*way, change))

    def _compare_structs(self, way):
        old, new = _fields(self.old, way[-1][0]), _fields(self.new, way[-1][1])
        for name in old | new:
            where = f"{way[-1][1]}.{name}"
            if name not in new:
                yield self._break(where, "is gone", way)
            elif new[name].get("required") and not old.get(name, {}).get("required"):
                yield self._break(where, "has no default", way)
            elif name in old:
                if "default" in old[name] and new[name].get("default", old[name]["default"]) != old[name]["default"]:
                    yield self._break(where, "has another default, and defaults are left out when saving", way)
                yield from self.compare(old[name], new[name], where, way)

    def _break(self, where, why, way):
        return Break(self.root, where, why, tuple(new for _, new in way))


def breaks(old, new):
    for root in (key for key in old if key.startswith("stored ")):
        if root in new:
            yield from _Comparison(old, new, root).compare(old[root], new[root], root)
        else:
            yield Break(root, root, "is gone", ())
