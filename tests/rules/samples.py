"""Seeded fights in every system, for the conformance suite. Each system's own `sample.py` supplies the rest."""

from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import NamedTuple

from rules.common.entries import Foe, ReadyMade
from rules.common.placement import free_square
from rules.common.ready_maps import ready_maps
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.setup import Entrant, Setup
from rules.engine.grid import grid_of
from rules.registry import SYSTEMS, AnySystem


class Sample(NamedTuple):
    rules: AnySystem
    any_edit: Callable[[Random], dict]
    """Some change to a sheet, by path."""
    change_secret: Callable
    """Changes things about a foe that players must not see."""
    secrets: set[str]
    """What only the GM's log has of a foe: "changes", "modifiers", and the titles of sums whose totals are secret."""

    def setup(self, random):
        return catalogue_fight(self.rules, random)

    def edit(self, live, id, random):
        live.interject(EditSheet(id, self.any_edit(random)))


def catalogue_fight(system, random):
    entries = system.starter_entries()
    heroes = random.sample([entry for entry in entries if isinstance(entry, ReadyMade)], random.randint(1, 4))
    foes = random.choices([entry for entry in entries if isinstance(entry, Foe)], k=random.randint(1, 5))
    ready = random.choice(list(ready_maps().values()))
    entrants = []
    for number, entry in enumerate(heroes + foes):
        side = "foes" if isinstance(entry, Foe) else "party"
        at = free_square(grid_of(ready.map), getattr(ready, side), {entrant.at for entrant in entrants})
        is_unaware = side == "foes" and random.random() < 0.1 and "unaware" in system.traits
        traits = (*getattr(entry, "traits", ()), *["unaware"] * is_unaware)
        entrants.append(Entrant(f"e{number}", f"{entry.name} {number}", side, entry.sheet, at, traits=traits))
    switches = tuple(switch.id for switch in system.switches if random.random() < 0.3)
    return Setup(system.id, ready.map, tuple(entrants), switches, mapless=not system.has_map)


def sample_of(system):
    own = import_module(f"tests.rules.{system.id.replace('-', '_')}.sample")
    return Sample(system, own.any_edit, own.change_secret, getattr(own, "SECRETS", {"changes", "modifiers"}))


SAMPLES = {id: sample_of(system) for id, system in SYSTEMS.items()}
