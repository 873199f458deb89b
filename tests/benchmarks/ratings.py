"""For each starter foe, how many of it the demo's party beats no more than half the time, from 30 feet in the open."""

from msgspec.structs import replace

from rules.common import forecast
from rules.common.entries import Foe
from rules.common.forecast_stats import ForecastStats
from rules.common.setup import Setup
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS

FIGHTS, MOST = 400, 64


def abreast(column, number, size=1):
    """Ranks of nine squares, each behind the last."""
    rank, place = divmod(number, 9 // size)
    return column + rank * size, 12 + (place + 1) // 2 * size * (-1) ** place


def victory(system, foe, count, fights=FIGHTS):
    party = [one for one in system.demo()[1].entrants if one.side == "party"]
    entrants = [replace(one, at=abreast(18, n), facing="E") for n, one in enumerate(party)]
    for n in range(count):
        traits = tuple(trait for trait in foe.traits if not (n and trait == "leader"))
        entrants.append(replace(foe.entrant(f"f{n}"), at=abreast(24, n, foe.size), facing="W", traits=traits))
    setup = Setup(system.id, BattleMap(43, 25), tuple(entrants), mapless=not system.has_map)
    start = system.begin(system.with_starters(setup))
    return ForecastStats(list(forecast.play(system, start, 1, range(fights))), {}).victory


def is_a_match(system, foe, count):
    low, high = (glimpse := victory(system, foe, count, 30)).interval
    return (victory(system, foe, count) if low < 0.5 < high else glimpse).value <= 0.5


def rating(system, foe):
    few, enough = 0, 1
    while enough < MOST and not is_a_match(system, foe, enough):
        few, enough = enough, enough * 2
    while enough - few > 1:
        middle = (few + enough) // 2
        few, enough = (few, middle) if is_a_match(system, foe, middle) else (middle, enough)
    return enough


def measure(system=None, only=""):
    return {
        f"{rules.id} {entry.id}": rating(rules, entry)
        for rules in SYSTEMS.values()
        if system in (None, rules.id)
        for entry in rules.starter_entries()
        if isinstance(entry, Foe) and (not only or entry.id in only.split(","))
    }
