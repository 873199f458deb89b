"""Seeded fights in every system, and the few facts about each that the conformance suite needs."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from rules.common.documents import changed, plain
from rules.common.entries import Foe, ReadyMade
from rules.common.placing import free_square
from rules.common.ready_maps import ready_maps
from rules.common.ruleset import Ruleset
from rules.common.setup import Entrant, Setup
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap
from rules.position.ruleset import PhysicalConflicts
from rules.registry import SYSTEMS


class Sample(NamedTuple):
    rules: Ruleset
    setup: Callable[[Random], Setup]
    edit: Callable
    """Changes one figure of one combatant at a pause."""
    change_secret: Callable
    """Changes something about a foe that players must not see."""


def catalogue_fight(system, random):
    entries = system.starter_entries()
    heroes = random.sample([entry for entry in entries if isinstance(entry, ReadyMade)], random.randint(1, 4))
    foes = random.choices([entry for entry in entries if isinstance(entry, Foe)], k=random.randint(1, 5))
    ready = random.choice(list(ready_maps().values()))
    entrants = []
    for number, entry in enumerate(heroes + foes):
        side = "foes" if isinstance(entry, Foe) else "party"
        at = free_square(grid_of(ready.map), getattr(ready, side), {entrant.at for entrant in entrants})
        traits = (*getattr(entry, "traits", ()), *["unaware"] * (side == "foes" and random.random() < 0.1))
        entrants.append(Entrant(f"e{number}", f"{entry.name} {number}", side, entry.sheet, at, traits=traits))
    switches = tuple(switch.id for switch in system.switches if random.random() < 0.3)
    return Setup(system.id, ready.map, tuple(entrants), switches)


def edit_steel_age(live, id, random):
    path, value = random.choice([
        ("vitals.health", random.randint(0, 9)),
        ("vitals.life", random.choice(["alive", "bleeding", "stable", "dead"])),
        ("vitals.fatigue", random.randint(0, 6)),
        ("vitals.conditions", random.sample(["prone", "blind", "restrained", "dazed", "slowed", "chilled"], 2)),
        ("attributes.toughness", random.randint(2, 12)),
        ("gear.bow", None),
        ("workings", []),
        ("perks", []),
    ])  # fmt: skip
    live.interject(SYSTEMS["steel-age"].amendment(id, {path: value}))


def steel_age_secret(foe):
    sheet = changed(
        plain(foe.sheet), {"gear.armour": {"id": "x", "name": "Secret plate", "armor": 9}, "attributes.charm": 2}
    )
    foe.sheet = SYSTEMS["steel-age"].sheet(sheet)
    foe.strain += 1
    foe.lingering_fatigue += 1
    foe.leader = not foe.leader


def duel(random):
    def sheet(bags):
        return {
            "rank": random.choice(["untrained", "trained", "expert"]),
            "bag": random.choice(bags),
            "power": random.randint(0, 3),
            "armor": random.choice(["none", "intact"]),
            "shield": random.choice(["none", "available"]),
        }

    heroes = [Entrant(f"h{n}", f"Hero {n}", "party", sheet(["hero"])) for n in range(random.randint(1, 2))]
    enemies = [Entrant(f"e{n}", f"Enemy {n}", "foes", sheet(["foe", "elite"])) for n in range(random.randint(1, 2))]
    return Setup("position", BattleMap(1, 1), (*heroes, *enemies))


def edit_duelist(live, id, random):
    setattr(live.board.duelists[id].sheet, random.choice(["wounds", "fatigue", "power"]), random.randint(0, 3))


def duelist_secret(foe):
    foe.sheet.power += 1
    foe.sheet.fatigue_capacity += 1


SAMPLES = {
    "steel-age": Sample(
        SYSTEMS["steel-age"],
        lambda random: catalogue_fight(SYSTEMS["steel-age"], random),
        edit_steel_age,
        steel_age_secret,
    ),
    "position": Sample(PhysicalConflicts(), duel, edit_duelist, duelist_secret),
}
