"""Walking about a place. A way is planned from what the walker knows, and then meets what is really there."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from campaigns import log
from campaigns.models import Member
from places import painted_fog, walkers, walking_time
from places.following import followers, leader_of
from places.halts import first_halts
from places.obstacles import is_caught, obstacles_of
from places.paths import find_path
from places.seeing import sight_of_piece
from places.state import Resident
from places.visit import Visit
from play.checks.last_dealt_with import deal_with
from play.maps.as_remembered import as_remembered
from rules.common.placement import check_fit
from rules.common.setup import Entrant
from rules.engine.errors import Illegal, Stale
from rules.engine.footprints import footprint
from rules.engine.geometry import direction, squares_apart
from rules.engine.grid import grid_of
from rules.engine.maps import Square

DANGER = 50
"""How far round a walker will go, in squares, to keep off a trap that has been found or dangerous ground."""
OFF_THE_TRAIL = 0.25


def walk(visit: Visit, member: Member, piece: str, goal: Square) -> None:
    """To the goal, or next to it if someone is there."""
    _Walk(visit, member, piece).go([goal])


def step(visit: Visit, member: Member, piece: str, heading: Square) -> None:
    """One square on, or past whichever friends are in the way."""
    walk = _Walk(visit, member, piece)
    x, y = walk.party[piece].at
    friends = walk.squares_of_friends(piece)
    while (goal := (x + heading[0], y + heading[1])) in friends and goal in visit.grid.steps[x, y]:
        x, y = goal
    if goal not in visit.grid.steps[x, y]:
        raise walk.no_way()
    walk.go([goal])


def approach(visit: Visit, member: Member, piece: str, squares: Collection[Square]) -> bool:
    """Walk to the nearest of some squares. Whether they are now on one, with nothing having halted them."""
    walk = _Walk(visit, member, piece)
    if walk.party[piece].at in squares:
        return True
    walk.go(set(squares) - walk.squares_of_friends(piece) or squares)
    return visit.state.party[piece].at in squares and not walk.sequels


def put(visit: Visit, piece: str, square: Square) -> None:
    """The GM sets anyone down anywhere. It takes no time, and springs nothing."""
    state = visit.state
    if not (one := state.party.get(piece) or visit.residents.get(piece)):
        raise Stale("They are no longer here.")
    if square == one.at:
        return
    if not visit.map.holds(square):
        raise Illegal("That is off the map.")
    size = one.size if isinstance(one, Entrant) else 1
    taken = {at for at, id in walkers.standing_residents(visit).items() if id != piece}
    if not taken.union(other.at for other in state.party.values()).isdisjoint(footprint(square, size)):
        raise Illegal("Someone is standing there.")
    if isinstance(one, Entrant):
        check_fit(visit.grid, one.name, square, size)
    facing, act = direction(one.at, square), visit.campaign.act
    act.keep_out_of_lists()
    if piece in state.party:
        act.suggest(f"{visit.characters[piece].name} is moved")
        deal_with(visit.campaign, piece)
        visit.save(replace(state, party=state.party | {piece: replace(state.party[piece], at=square, facing=facing)}))
        painted_fog.draw_back(visit, [piece])
    else:
        act.suggest(f"{visit.residents[piece].name} is moved", secret=True)
        change_resident(visit, piece, at=square, facing=facing)


def change_resident(visit: Visit, id: str, **changes: object) -> None:
    one, state = visit.residents[id], visit.state
    now = state.residents.get(id) or Resident(one.at, one.facing, one.hidden)
    visit.save(replace(state, residents=state.residents | {id: replace(now, **changes)}))


class _Walk:
    """One walk of a leader and their followers, which is saved once."""

    def __init__(self, visit: Visit, member: Member, piece: str) -> None:
        self.visit, self.member, self.leader = visit, member, walkers.movable(visit, member, piece)
        walkers.refuse_unless_free(visit, member, self.leader)
        self.party = dict(visit.state.party)
        self.residents = walkers.standing_residents(visit)
        self.dangers = _known_dangers(visit)
        self.paths: dict[str, list[Square]] = {}
        self.sequels: list[Callable[[], None]] = []
        self.sprung: set[Square] = set()

    def squares_of_friends(self, piece: str) -> set[Square]:
        """They can be passed, but not stood on."""
        allies = {at for at, id in self.residents.items() if self.visit.residents[id].side == "party"}
        return allies | {one.at for other, one in self.party.items() if other != piece}

    def no_way(self) -> Illegal:
        """The one refusal, whether it is a wall, the map's edge or ground that has never been seen."""
        return Illegal(f"{self.leader.name} doesn't know a way there.")

    def go(self, goals: Collection[Square]) -> None:
        visit, piece = self.visit, self.leader.piece
        if not (path := self._plan(piece, goals)):
            raise self.no_way()
        act, before = visit.campaign.act, walking_time.furthest(self.party)
        act.suggest(f"{self.leader.name} moves")
        deal_with(visit.campaign, piece)
        act.leave_to_the_gm()
        if self._move(piece, path):
            self.party[piece] = replace(self.party[piece], follows="")
            self._bring_followers()
        if not self.sequels:
            act.keep_out_of_lists()
        visit.save(replace(visit.state, party=self.party), self.paths)
        painted_fog.draw_back(visit, self.paths)
        walking_time.pass_walking_time(visit, before)
        for sequel in self.sequels:
            sequel()

    def _bring_followers(self) -> None:
        """Each keeps to the trail of the one ahead. Whoever finds no way stays, and tries again at the next walk."""
        busy = walkers.in_fights(self.visit).keys() | walkers.kept_in_place(self.visit.campaign).keys()
        for piece in list(followers(self.party, self.leader.piece)):
            trail = self.paths.get(self.party[piece].follows)
            if not trail or piece in busy or is_caught(self.visit, piece) or not leader_of(self.visit, piece):
                continue
            if path := self._plan(piece, trail[-1:], set(trail)):
                self._move(piece, path)

    def _plan(self, piece: str, goals: Collection[Square], trail: Collection[Square] = ()) -> list[Square] | None:
        visit, start = self.visit, self.party[piece].at
        grid, knows = visit.grid, visit.map.holds
        foes = {at: one for at, id in self.residents.items() if (one := visit.residents[id]).side == "foes"}
        if not self.member.is_gm:
            sight = sight_of_piece(visit, piece)
            remembered = (
                as_remembered(visit.map, sight.unseen_edits, obstacles_of(visit).secret_doors)
                if sight.unseen_edits
                else visit.map
            )
            # A follower has just seen the leader go through whichever doors they took.
            grid, knows = grid if trail else grid_of(remembered, sight.open_doors), sight.knows
            foes = {at: one for at, one in foes.items() if not one.hidden and sight.sees(at)}

        def toll(square: Square) -> float | None:
            if square in self.sprung:
                return 0 if square in goals else None
            if square in trail and square not in self.dangers:
                return 0
            if square in foes or not (knows(square) or (square in goals and squares_apart(start, square) == 1)):
                return None
            return DANGER if square in self.dangers and square not in goals else OFF_THE_TRAIL if trail else 0

        return find_path(grid, start, [goal for goal in goals if goal == start or toll(goal) is not None], toll)

    def _move(self, piece: str, path: list[Square]) -> bool:
        visit, friends = self.visit, self.squares_of_friends(piece)
        shut = next((n for n in range(1, len(path)) if path[n] not in visit.grid.steps[path[n - 1]]), None)
        path = path[:shut]
        blocked = next((n for n, at in enumerate(path) if n and at in self.residents and at not in friends), None)
        in_the_way = visit.residents[self.residents[path[blocked]]] if blocked else None
        path = _short_of(friends, path[:blocked])
        if len(path) > 1 and walkers.can_walk(visit.characters[piece]) and (halts := first_halts(visit, piece, path)):
            path, in_the_way = path[: halts[0].index + 1], None
            if sequels := [halt.then for halt in halts if halt.then]:
                self.sequels += sequels
                self.sprung.add(path[-1])
            else:
                path = _short_of(friends, path)
        if in_the_way and in_the_way.hidden:
            text = f"{visit.characters[piece].name} stops short of {in_the_way.name}, who is hidden."
            log.note(visit.campaign, text, secret=True)
        if len(path) == 1:
            return False
        walked = walking_time.walked_after(visit, piece, sum(map(visit.grid.cost, path[1:])))
        self.party[piece] = replace(self.party[piece], at=path[-1], facing=direction(*path[-2:]), walked=walked)
        self.paths[piece] = path
        return True


def _short_of(taken: Collection[Square], path: list[Square]) -> list[Square]:
    """The path as far as its last free square."""
    end = len(path)
    while end > 1 and path[end - 1] in taken:
        end -= 1
    return path[:end]


def _known_dangers(visit: Visit) -> set[Square]:
    traps = {trap.at for trap in obstacles_of(visit).found_traps}
    return traps | {at for at, ground in visit.grid.ground.items() if ground.terrain not in ("open", "difficult")}
