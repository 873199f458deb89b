"""Playing a delve from end to end, with the system's own tactics."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.common.combat import Fate, Outcome
from rules.common.delves import route
from rules.common.delves.party import Camp, Party
from rules.common.delves.route import Pace
from rules.common.fog_forecast import FoggedTable
from rules.common.forecast import ROUND_LIMIT, SimulatedFight
from rules.common.obstacles import Obstacles
from rules.common.setup import WAITING, Entrant, Setup
from rules.common.spacing import squares_of
from rules.common.system import System
from rules.common.veiling import opening_map
from rules.engine.fog import cleared
from rules.engine.maps import Square
from rules.engine.memo import Memo
from rules.engine.shared_dice import SharedDiceTable

_UNHARMED = Fate(fell=False, died=False, loss=0)


class Delve(Struct, frozen=True):
    setup: Setup
    """Everyone in the place. The heroes' wave is 0, and so is that of no one else."""
    groups: tuple[tuple[str, ...], ...]
    """The ids of each group's foes, in the order in which the party goes to them."""
    goals: tuple[Square, ...]
    """Where each group is."""
    open_doors: tuple[str, ...] = ()
    clock: int = 0


class Leg(Struct, frozen=True, gc=False):
    """The way to one group and every fight on it, in one run of a delve."""

    arrival: dict[str, list[tuple[str, int, int | None]]]
    """Each living hero's figures after any rest: the label, the value, and what it is out of if it is a pool."""
    standing: int
    was_rest_refused: bool
    cost: SimulatedFight
    """Its deaths include those under tending."""
    supplies_used: int
    fought: frozenset[int]
    """The groups that had foes in its fights."""


class Run(NamedTuple):
    """One delve. It has fewer legs than there are groups if the party was stopped."""

    whole: SimulatedFight
    legs: list[Leg]


class _Meeting(NamedTuple):
    pace: int
    entrants: tuple[Entrant, ...]
    """The heroes in marching order, and then everyone else. Empty if the way is clear."""


def _added(before: Mapping[str, Fate], after: Mapping[str, Fate]) -> dict[str, Fate]:
    pairs = {id: (fate, after.get(id, _UNHARMED)) for id, fate in before.items()}
    return {id: Fate(a.fell or b.fell, a.died or b.died, a.loss + b.loss) for id, (a, b) in pairs.items()}


class Delver:
    """Plays one delve many times, remembering the route and where on it the sides meet."""

    def __init__(self, system: System[Any, Any], delve: Delve) -> None:
        self.system, self.delve, self.setup = system, delve, replace(delve.setup, map=cleared(delve.setup.map))
        self.camp = Camp(system, self.setup)
        board = system.muster(self.setup)
        heroes = [one for one in self.setup.entrants if not one.wave]
        # The hardiest go in front.
        self.heroes = sorted(heroes, key=lambda one: -(board.fighters[one.id].vitality or 0))
        self.group_of = {id: number for number, ids in enumerate(delve.groups) for id in ids}
        self.walks: list[list[Pace]] = []
        here = Pace(self.heroes[0].at, self.heroes[0].facing, frozenset(delve.open_doors), opening_map(delve.setup).fog)
        for goal in delve.goals:
            self.walks.append(route.walk(self.setup.map, here, goal, self.setup.obstacles.secret_doors) or [here])
            here = self.walks[-1][-1]
        self.meetings = Memo(self._meet, 2000)
        sheets = {id: one.sheet for id, one in self.camp.side.items()}
        self.fresh = self.camp.tend(sheets, delve.clock, frozenset(), 0)

    def play(self, number: int, rests: Sequence[str]) -> Run:
        """`rests` has the kind taken before each group. Runs of one number share their dice, whatever the rests."""
        party, foes, legs = self.fresh, frozenset(self.group_of), []
        fates = dict.fromkeys([hero.id for hero in self.heroes], _UNHARMED)
        for stop, rest in enumerate(rests):
            leg, party, foes = self._play_leg(number, stop, rest, party, foes)
            legs.append(leg)
            fates = _added(fates, leg.cost.fates)
            if leg.cost.outcome != "party":
                break
        return Run(SimulatedFight(number, legs[-1].cost.outcome, sum(leg.cost.rounds for leg in legs), fates), legs)

    def _play_leg(
        self, number: int, stop: int, rest: str, party: Party, foes: frozenset[str]
    ) -> tuple[Leg, Party, frozenset[str]]:
        seed, kind = (number << 8 | stop) << 16, self.system.recovery.rest(rest)
        rested = self.camp.rest(party, kind, seed) if kind else party
        arrived = party = rested or party
        fates, pace, rounds, fought = dict.fromkeys([hero.id for hero in self.heroes], _UNHARMED), 0, 0, set()
        outcome: Outcome | None = "party"
        while outcome == "party" and (meeting := self.meetings[stop, pace, foes]).entrants:
            seed, pace = seed + 2, meeting.pace
            start, end = self._fight(meeting, self.walks[stop][pace], party, seed)
            outcome, rounds = end.outcome, rounds + min(end.round, ROUND_LIMIT)
            entered = end.fighters.keys() | end.departed.keys()
            fought |= {self.group_of[id] for id in foes & entered}
            foes -= entered
            ours = {id: self.system.fate(start, end, id) for id in self.camp.side if id in entered}
            dead = party.dead.union(id for id, fate in ours.items() if fate.died)
            party = self.camp.tend({**party.sheets, **self.system.sheets(end)}, party.clock, dead, seed + 1)
            fates = _added(fates, ours)
        fates = _added(fates, dict.fromkeys(party.dead - arrived.dead, Fate(fell=True, died=True, loss=0)))
        figures = {
            id: [(meter.label, meter.value, None if meter.pips else meter.maximum) for meter in meters]
            for id, meters in arrived.meters.items()
            if id in fates
        }
        cost = SimulatedFight(number, outcome, rounds, fates)
        standing, used = len(arrived.up & fates.keys()), arrived.supplies - party.supplies
        return Leg(figures, standing, rested is None, cost, used, frozenset(fought)), party, foes

    def _fight(self, meeting: _Meeting, pace: Pace, party: Party, seed: int) -> tuple[Any, Any]:
        """The board before and after. Those who are down are carried, and take no part."""
        entrants = [
            replace(one, sheet=party.sheets[one.id]) if one.side == "party" else one
            for one in meeting.entrants
            if one.side == "foes" or one.id in party.up
        ]
        fastened = {id: door for id, door in self.setup.obstacles.doors.items() if id not in pace.opened}
        setup = replace(self.setup, entrants=tuple(entrants), obstacles=Obstacles(fastened), clock=party.clock)
        start = self.system.begin(setup)
        start.board.grid = pace.grid_on(self.setup.map)
        board = self.system.rehearsal(start.board)
        dice = SharedDiceTable(board, seed)
        (FoggedTable(dice, {}) if pace.fog else dice).play(start.agenda, lambda board: board.round > ROUND_LIMIT)
        return start.board, board

    def _meet(self, where: tuple[int, int, frozenset[str]]) -> _Meeting:
        stop, start, foes = where
        paces = self.walks[stop]
        others = [one for one in self.setup.entrants if one.id in foes or (one.side == "party" and one.wave == WAITING)]
        # The party looks as one, by its best light and eyes.
        eyes = any(hero.sees_in_dark for hero in self.heroes)
        leader = replace(self.heroes[0], light=max(hero.light for hero in self.heroes), sees_in_dark=eyes)
        pace, seen = route.first_sight(
            self.system.muster(replace(self.setup, entrants=(leader, *others))), paces, start
        )
        met = {self.group_of[foe.id] for foe in seen} or {stop}
        if not any(self.group_of[id] in met for id in foes):
            return _Meeting(pace, ())
        present = [
            replace(one, wave=max(one.wave, 0)) if self.group_of.get(one.id) in met else one
            for one in others
            if one.wave == WAITING or self.group_of[one.id] in met
        ]
        heroes = self.heroes
        if stop or pace:
            grid, taken = paces[pace].grid_on(self.setup.map), squares_of(present)
            heroes = route.drawn_up(heroes, grid, paces[pace], paces[-1].at, taken)
        return _Meeting(pace, (*heroes, *present))
