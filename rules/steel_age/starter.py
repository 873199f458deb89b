"""Reads our starter content. In the files, a sheet names its gear, perks and Workings by id."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rules.common.documents import plain, typed
from rules.common.entries import Creature, Entry, Foe, ReadyMade
from rules.common.ready_maps import ready_maps
from rules.common.setup import Document, Entrant, Setup
from rules.steel_age.entries import Armour, Bow, Perk, Shield, Weapon, Working
from rules.steel_age.sheet import Sheet
from rules.steel_age.skills import ATTRIBUTES

ENTRY_TYPES: list[type[Entry]] = [Weapon, Bow, Armour, Shield, Perk, Working, Foe, ReadyMade]
_GEAR = ("weapon", "bow", "armour", "shield")


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("rules.steel_age").joinpath("content", f"{name}.toml").read_text(encoding="utf-8"))


@cache
def starter_entries() -> dict[str, Entry]:
    tables = {
        kind: rows for name in ("gear", "perks", "workings", "foes", "ready_made") for kind, rows in _read(name).items()
    }
    entries: dict[str, Entry] = {}
    for entry_type in ENTRY_TYPES:
        for id, row in tables[entry_type.kind].items():
            sheet = {"sheet": _sheet(row["sheet"], entries)} if "sheet" in row else {}
            entries[id] = typed(row | sheet | {"id": id}, entry_type)
    return entries


def _sheet(row: dict[str, Any], entries: dict[str, Entry]) -> Document:
    def resolve(item: str | Document) -> Any:
        return plain(entries[item]) if isinstance(item, str) else {"id": "natural"} | item

    sheet = {key: value for key, value in row.items() if key not in (*_GEAR, "supplies")}
    sheet["attributes"] = dict(zip(ATTRIBUTES, row["attributes"], strict=True))
    sheet["gear"] = {slot: resolve(row[slot]) for slot in _GEAR if slot in row} | {
        "supplies": row.get("supplies", False)
    }
    for key in ("perks", "workings"):
        sheet[key] = [resolve(id) for id in row.get(key, ())]
    whole: Document = plain(typed(sheet, Sheet))
    return whole


def demo() -> tuple[str, Setup]:
    plan = _read("demo")
    entrants = []
    for number, row in enumerate(plan["entrants"], 1):
        entry = starter_entries()[row.pop("entry")]
        assert isinstance(entry, Creature)
        side = "foes" if isinstance(entry, Foe) else "party"
        known = {"id": f"e{number}", "name": entry.name, "side": side, "sheet": entry.sheet, "emblem": entry.emblem}
        entrants.append(typed(known | row, Entrant))
    return plan["name"], Setup("steel-age", ready_maps()[plan["map"]].map, tuple(entrants))
