"""Spells are rivals within a speed and a purpose, and maneuvers within what they need."""

from rules.common.documents import plain
from rules.mastery.sheet.entries import Spell
from rules.mastery.sheet.terms import MASTERIES
from rules.mastery.sheet.training import Maneuver
from tests.benchmarks.contenders import Contender


def contenders(system):
    caster = system.starters["eadith"].sheet
    caster = caster | {"spells": [], "masteries": caster["masteries"] | dict.fromkeys(MASTERIES["Forms"], 3)}
    for entry in system.starter_entries():
        if isinstance(entry, Spell) and entry.purpose != "counter":
            group = f"{entry.speed} {'reaction' if entry.is_reaction else entry.purpose} spells"
            # Tactics don't retrieve components.
            yield Contender(entry.id, group, caster | {"spells": [plain(entry) | {"stored": False}]}, caster)
        elif isinstance(entry, Maneuver):
            is_ranged = entry.needs == "ranged"
            fighter = system.starters["wynn" if is_ranged else "hild"].sheet
            group = f"{'ranged' if is_ranged else 'melee'} maneuvers"
            yield Contender(entry.id, group, fighter | {"maneuvers": [plain(entry)]}, fighter)
