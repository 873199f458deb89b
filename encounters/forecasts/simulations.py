"""What is sent to a worker, and what it does with it. Nothing here imports Django, so a worker starts quickly."""

import multiprocessing
import os
import re
import signal
import threading
import time
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from rules.common import forecast
from rules.common.combat import Hiding
from rules.common.delves.playing import Delve, Delver, Run
from rules.common.forecast import SimulatedFight
from rules.common.setup import Setup
from rules.common.veiling import opening_map
from rules.engine.events import Event
from rules.engine.fight_state import FightState
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS

T = TypeVar("T")


class Simulation(Struct, frozen=True):
    """A fight to play out, from its start or from part-way."""

    system: str
    map: BattleMap
    state: bytes
    seed: int = 1
    shares_dice: bool = False
    """Whether it is one side of a comparison."""
    veiled: tuple[tuple[str, Hiding], ...] = ()
    """Part-way, the foes who are under fog, and how each will be hiding once it lifts."""

    @classmethod
    def of(cls, setup: Setup, seed: int = 1, shares_dice: bool = False) -> "Simulation":
        system, setup = SYSTEMS[setup.system], replace(setup, map=opening_map(setup))
        return cls(setup.system, setup.map, system.codec.save(system.begin(setup)), seed, shares_dice)

    def round_limit(self) -> int:
        return forecast.round_limit(_starting_state(self).board)


def heroes_of(setup: Setup) -> dict[str, str]:
    """Whose fates are counted: the players' characters, known by their ids, or failing them all of that side."""
    party = {one.id: one.name for one in setup.entrants if one.side == "party" and not one.wave}
    return {id: name for id, name in party.items() if re.fullmatch(r"c[0-9a-f]+", id)} or party


@lru_cache(maxsize=8)
def _starting_state(simulation: Simulation) -> FightState[Any, Any]:
    return SYSTEMS[simulation.system].codec.load(simulation.state, simulation.map)


def play(simulation: Simulation, numbers: range, seconds: float | None = None) -> list[SimulatedFight]:
    """Play these numbered fights. With `seconds`, only as many as fit, and at least one."""
    system, start = SYSTEMS[simulation.system], _starting_state(simulation)
    return _as_many_as_fit(
        forecast.play(system, start, simulation.seed, numbers, simulation.shares_dice, dict(simulation.veiled)), seconds
    )


@lru_cache(maxsize=4)
def _delver(encoded: bytes) -> Delver:
    delve = json.decode(encoded, type=Delve)
    return Delver(SYSTEMS[delve.setup.system], delve)


def play_delve(delve: bytes, rests: tuple[str, ...], numbers: range, seconds: float | None = None) -> list[Run]:
    """The same for a `Delve`, as JSON."""
    return _as_many_as_fit((_delver(delve).play(number, rests) for number in numbers), seconds)


def _as_many_as_fit(results: Iterable[T], seconds: float | None) -> list[T]:
    played, began = [], time.monotonic()
    for result in results:
        played.append(result)
        if seconds and time.monotonic() - began > seconds:
            break
    return played


def narrate(simulation: Simulation, number: int, most: int) -> list[Event]:
    return forecast.narrate(
        SYSTEMS[simulation.system],
        _starting_state(simulation),
        simulation.map,
        simulation.seed,
        number,
        most,
        dict(simulation.veiled),
    )


def _init_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def workers(count: int, niceness: int = 0) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _init_worker, (niceness,))
