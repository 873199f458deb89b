"""Steel Age's perks and Workings."""

from rules.common.documents import changed, plain
from rules.steel_age.sheet.skills import OMENS
from tests.benchmarks.contenders import Contender

_ARMS = {
    "Dueling": ("longsword",),
    "Close Combat": ("short-sword", "buckler"),
    "Reach": ("halberd",),
    "Heavy Momentum": ("great-axe",),
    "Marksman": ("short-sword", "war-bow"),
    "Skirmisher": ("short-sword", "javelins"),
}


def perks(system):
    """The martial ones. A Master of a path could take any of its perks."""
    entries = {one.id: one for one in system.starter_entries()}
    for perk in entries.values():
        if perk.kind == "perk" and perk.is_martial:
            gear = [entries[id] for id in ("leather", *_ARMS.get(perk.path, ("arming-sword", "round-shield")))]
            without = {
                "attributes": {"prowess": 9, "toughness": 9, "mind": 9, "charm": 9},
                "ranks": {"melee": "skilled", perk.skill: "master"},
                "paths": {perk.skill: perk.path},
                "gear": {one.kind: plain(one) for one in gear},
            }
            yield Contender(perk.id, f"perks of {perk.path}", without | {"perks": [plain(perk)]}, without)


def workings(system):
    """Rivals are of one Path, and are cast by a Master of it."""
    base = system.starters["odile"].sheet
    for entry in system.starter_entries():
        if entry.kind == "working" and entry.is_for_fights:
            edits = {
                "omen": entry.path,
                "ranks.unseen_craft": "master",
                f"attributes.{OMENS[entry.path].attribute}": 10,
            }
            without = changed(base, edits | {"workings": []})
            yield Contender(
                entry.id, f"workings of {entry.path}", changed(without, {"workings": [plain(entry)]}), without
            )


def contenders(system):
    yield from perks(system)
    yield from workings(system)
