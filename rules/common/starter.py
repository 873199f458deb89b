"""Reads a system's starter content: every TOML file in its `content` folder.

An entry is a table named `[kind.id]`. Anywhere in one, "@id" stands for a copy of an entry of an earlier kind.
A sheet's `things` are a list: "@id", a bare name, or a table such as `{ of = "@id", count = 2 }`.
"""

import tomllib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from rules.common.documents import plain, typed
from rules.common.entries import Carriable, Creature, Entry, Foe
from rules.common.ready_maps import ready_maps
from rules.common.setup import Document, Entrant, Setup
from rules.common.things import Thing, stacked
from rules.engine.maps import BattleMap

_DEMO = "demo.toml"
OPEN_GROUND = BattleMap(43, 25)


def _resolved(value: Any, entries: Mapping[str, Entry]) -> Any:
    if isinstance(value, dict):
        return {key: _resolved(item, entries) for key, item in value.items()}
    if isinstance(value, list):
        return [_resolved(item, entries) for item in value]
    return plain(entries[value[1:]]) if isinstance(value, str) and value.startswith("@") else value


def thing_from(written: str | Document, entries: Mapping[str, Entry]) -> Thing:
    fields = {"of": written} if isinstance(written, str) else dict(written)
    name = fields.pop("of")
    entry = entries[name[1:]] if name.startswith("@") else None
    thing = Thing.of(entry) if isinstance(entry, Carriable) else Thing(name)
    return typed(plain(thing) | fields, Thing)


def _tables(package: str) -> dict[str, Document]:
    """The entries as they are written, by kind and then id."""
    tables: dict[str, Document] = defaultdict(dict)
    for file in sorted(files(package).joinpath("content").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml") and file.name != _DEMO:
            for kind_name, rows in tomllib.loads(file.read_text(encoding="utf-8")).items():
                tables[kind_name] |= rows
    return tables


@cache
def prices(package: str) -> dict[str, int]:
    return {id: row["price"] for rows in _tables(package).values() for id, row in rows.items() if "price" in row}


def read_entries(
    package: str, kinds: Sequence[type[Entry]], full_sheet: Callable[[Document], Document]
) -> dict[str, Entry]:
    return entries_from(_tables(package), kinds, full_sheet, {})


def entries_from(
    tables: Mapping[str, Document],
    kinds: Sequence[type[Entry]],
    full_sheet: Callable[[Document], Document],
    known: Mapping[str, Entry],
) -> dict[str, Entry]:
    """The known entries, and those written in these tables, which can name them."""
    entries = dict(known)
    assert not (unknown := tables.keys() - {kind.kind for kind in kinds}), f"No kind of entry is called {unknown}"
    for kind in kinds:
        for id, row in tables.get(kind.kind, {}).items():
            assert id not in entries, f"Two entries are called {id}"
            if carried := row.get("sheet", {}).get("things"):
                row["sheet"]["things"] = plain(stacked(thing_from(written, entries) for written in carried))
            row = _resolved(row, entries)
            entries[id] = typed(
                row | {"id": id} | ({"sheet": full_sheet(row["sheet"])} if "sheet" in row else {}), kind
            )
    return entries


def read_demo(package: str, system: str, entries: Mapping[str, Entry]) -> tuple[str, Setup]:
    """Read a system's demo. A demo that names no map is played on open ground."""
    plan = tomllib.loads(files(package).joinpath("content", _DEMO).read_text(encoding="utf-8"))
    entrants = []
    for number, row in enumerate(plan["entrants"], 1):
        entry = entries[row.pop("entry")]
        assert isinstance(entry, Creature)
        side = "foes" if isinstance(entry, Foe) else "party"
        known: Document = {
            "id": f"e{number}",
            "name": entry.name,
            "side": side,
            "sheet": entry.sheet,
            "emblem": entry.emblem,
        }
        if isinstance(entry, Foe):
            known |= {"purse": entry.purse, "size": entry.size, "description": plain(entry.description)}
        entrants.append(typed(known | {"at": (18 if side == "party" else 24, number)} | row, Entrant))
    map = ready_maps()[plan["map"]].map if "map" in plan else OPEN_GROUND
    return plan["name"], Setup(system, map, tuple(entrants), mapless="map" not in plan)
