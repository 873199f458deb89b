"""A forecast plays a fight's painted fog as the table does."""

import pytest
from msgspec.structs import replace

from encounters.forecasts import simulations
from encounters.forecasts.simulations import Simulation
from rules.engine import fog
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.rules.test_joining import HALLS, setup

MISTY_HALL = fog.stroke(HALLS, "fog-room", (20, 3), (20, 3))
MISTY_FIELD = fog.stroke(BattleMap(30, 7), "fog-squares", (7, 0), (29, 6))
on_a_map = pytest.mark.parametrize("system", [one for one in SYSTEMS.values() if one.has_map], ids=lambda one: one.id)


@on_a_map
@pytest.mark.parametrize("map", [MISTY_HALL, MISTY_FIELD], ids=["behind a door", "at its edge"])
def test_a_foe_waits_under_fog_until_the_party_comes_and_finds_it(system, map):
    simulation = Simulation.of(replace(setup(system, foe_at=(17, 3)), map=map))
    (counted,) = simulations.play(simulation, range(1))
    events = simulations.narrate(simulation, 0, 10**6)
    lines = [event.for_gm.text for event in events]
    found = next(place for place, line in enumerate(lines) if line.endswith("comes into view."))
    name = lines[found].removesuffix(" comes into view.")
    assert not [line for line in lines[:found] if line.startswith(name) and "moves" in line]
    assert counted.outcome is not None
    assert [line for line in lines if line.startswith("Round ")][-1] == f"Round {counted.rounds}"


def test_a_system_without_a_map_has_no_fog():
    fogged = replace(setup(SYSTEMS["position"]), map=MISTY_HALL, mapless=True)
    assert Simulation.of(fogged).map == HALLS
