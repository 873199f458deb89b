"""Which perks, Techniques and spells are always, or never, the best of their rivals.

Two characters who know one take the place of two of the demo's party, in fights of three kinds.
"""

from collections import defaultdict
from importlib import import_module
from math import sqrt
from statistics import fmean, pstdev

from msgspec.structs import replace

from rules.common import forecast
from rules.common.entries import Foe
from rules.common.setup import Setup
from rules.engine.maps import BattleMap
from rules.registry import SYSTEMS
from tests.benchmarks.ratings import abreast

FIGHTS = 80


def oppositions(system):
    """A crowd of the weak, a band of equals, and a few strong ones who start far off. Each is about a match."""
    foes = sorted((one for one in system.starter_entries() if isinstance(one, Foe) and one.rating), key=lambda f: f.id)
    nearest = lambda rating: min(foes, key=lambda foe: abs(foe.rating - rating))  # noqa: E731
    return {"crowd": (nearest(9), 24), "band": (nearest(5), 24), "strong": (nearest(2), 32)}


def scores(system, sheet, foe, column):
    """For each fight, 1 for a win, less a quarter for each of the party who fell."""
    party = [one for one in system.demo()[1].entrants if one.side == "party"]
    party[-2:] = [replace(one, sheet=system.full_sheet(sheet)) for one in party[-2:]]
    entrants = [replace(one, at=abreast(18, n), facing="E") for n, one in enumerate(party)]
    entrants += [replace(foe.entrant(f"f{n}"), at=abreast(column, n, foe.size), traits=()) for n in range(foe.rating)]
    setup = Setup(system.id, BattleMap(43, 25), tuple(entrants), mapless=not system.has_map)
    fights = forecast.play(system, system.begin(system.with_starters(setup)), 1, range(FIGHTS), shares_dice=True)
    return [(one.outcome == "party") - sum(fate.fell for fate in one.fates.values()) / 4 for one in fights]


def beats(ours, theirs):
    """By more than twice the standard error of the paired differences."""
    gaps = [one - other for one, other in zip(ours, theirs, strict=True)]
    return fmean(gaps) > 2 * pstdev(gaps) / sqrt(len(gaps))


def judge(system, group):
    kinds = oppositions(system)
    results = {one.id: [scores(system, one.sheet, *against) for against in kinds.values()] for one in group}
    bare = [scores(system, group[0].without, *against) for against in kinds.values()]
    for id, own in results.items():
        rivals = [theirs for other, theirs in results.items() if other != id]
        gains = " ".join(f"{kind} {fmean(a) - fmean(b):+.2f}" for kind, a, b in zip(kinds, own, bare, strict=True))
        if own == bare:
            verdict = "NEVER USED"
        elif rivals and all(beats(own[n], rival[n]) for rival in rivals for n in range(len(kinds))):
            verdict = "ALWAYS BEST"
        elif rivals and all(any(beats(rival[n], own[n]) for rival in rivals) for n in range(len(kinds))):
            verdict = "NEVER BEST"
        else:
            verdict = "ok"
        yield id, f"{verdict}: {gains}"


def measure(system="steel-age", only=""):
    rules, groups = SYSTEMS[system], defaultdict(list)
    for contender in import_module(f"tests.benchmarks.contenders.{system.replace('-', '_')}").contenders(rules):
        if any(word in contender.group for word in only.split(",")):
            groups[contender.group].append(contender)
    return {f"{name}: {id}": verdict for name, group in groups.items() for id, verdict in judge(rules, group)}
