"""Steel Age's perks and Workings."""

from rules.common.documents import plain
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


def contenders(system):
    yield from perks(system)
