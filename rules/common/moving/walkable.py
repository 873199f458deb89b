"""Where a fighter may walk."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import product
from typing import Any

from rules.common.battlefield import FEET, OTHER_SIDE, Battlefield
from rules.common.combat import Combatant
from rules.common.placement import free_square
from rules.common.spacing import Someone, squares_around, squares_between, squares_of
from rules.engine.errors import Illegal
from rules.engine.footprints import spots_over
from rules.engine.geometry import squares_apart
from rules.engine.maps import MAX_SIDE, Fog, Square, fogged, square_name

Path = tuple[Square, ...]
_NOWHERE: frozenset[Square] = frozenset()
_DIAGONALS = MAX_SIDE**2
"""More than any way has, so that one number can rank ways by cost and then by diagonals."""


class WalkableArea:
    """The ground as one mover knows it. Allies can be passed, and enemies can't.

    For a mover of several squares, every square here is a spot: where its north-west square would be.

    With `halts`, a move ends beside an enemy, unless `leaving` that one. With `flat`, every square costs one.
    """

    def __init__(
        self,
        board: Battlefield[Any],
        mover: Combatant,
        allowance: int,
        halts: bool = False,
        leaving: bool = False,
        flat: bool = False,
    ) -> None:
        self.board, self.mover, self.start, self.allowance = board, mover, mover.at, allowance
        self.steps = board.grid.flat_steps if flat else board.grid.steps
        self.halts, self.leaving = halts, leaving
        friends, enemies = [], []
        for other in board.up_on(OTHER_SIDE[mover.side]):
            if not other.hiding:
                enemies.append(other.at)
        for other in board.up_on(mover.side):
            if other is not mover:
                friends.append(other.at)
        self.friends, self.enemies = frozenset(friends), frozenset(enemies)
        self.barred = self.enemies
        self.terms: tuple[object, ...] = mover.at, allowance, halts, leaving, flat
        """On one grid, areas with the same terms and the same crowd allow the same ways."""
        self.traps: frozenset[Square] = _NOWHERE
        """Those that the mover knows of. A move can end on one, but never crosses it."""
        if board.has_large:
            self._allow_for_sizes(flat)
        if board.obstacles.found and mover.side == "party":
            self.traps = spots_over((trap.at for trap in board.obstacles.found_traps), mover.size)
            self.terms += (("traps", self.traps),)
        if board.known_ground and (ground := board.ground_known_to(mover)) is not None:
            self._keep_to(ground)

    def _allow_for_sizes(self, flat: bool) -> None:
        board, mover = self.board, self.mover
        room = board.grid.for_size[mover.size]
        self.steps = room.flat_steps if flat else room.steps
        # Whoever shares its spot is riding it, and comes along.
        self.friends = spots_over(squares_of(one for one in board.allies(mover) if one.at != mover.at), mover.size)
        self.barred = self.enemies = spots_over(squares_of(board.hostiles(mover)), mover.size)
        self.terms += (("size", mover.size),)

    def _keep_to(self, ground: Fog) -> None:
        """A move offered on unknown ground would show its walls. Anyone can feel their way one square."""
        (x, y), reach = self.start, self.allowance
        known = fogged(ground).union(squares_around(self.board.grid, self.mover), self.mover.squares)
        near = product(range(x - reach, x + reach + self.mover.size), range(y - reach, y + reach + self.mover.size))
        self.avoid(square for square in near if square not in known)

    def crowd_in_reach(self) -> tuple[frozenset[Square], frozenset[Square]]:
        """Those of the friends and of the enemies who could be in the way."""
        start, reach = self.start, self.allowance
        return (
            frozenset([at for at in self.friends if squares_apart(start, at) <= reach]),
            frozenset([at for at in self.enemies if squares_apart(start, at) <= reach + 1]),
        )

    @cached_property
    def taken(self) -> frozenset[Square]:
        return self.friends | self.enemies

    @cached_property
    def contested(self) -> frozenset[Square]:
        """The squares beside an enemy."""
        if self.board.has_large:
            room = self.board.grid.for_size[self.mover.size]
            rings = [room.spots_beside[enemy.at, enemy.size] for enemy in self.board.hostiles(self.mover)]
            return frozenset().union(*[ring for ring in rings if not (self.leaving and self.start in ring)])
        left = self.steps[self.start] if self.leaving else ()
        return frozenset().union(*[self.steps[enemy] for enemy in self.enemies if enemy not in left])

    @property
    def stops(self) -> frozenset[Square]:
        stops = self.contested if self.halts else _NOWHERE
        return stops | self.traps if self.traps else stops

    def avoid(self, squares: Iterable[Square]) -> None:
        """Bar squares that tactics would rather not walk through."""
        avoided = spots_over(squares, self.mover.size)
        self.barred |= avoided
        self.terms += (avoided,)

    def cost(self, path: Sequence[Square]) -> int:
        return sum(self.steps[here][square] for here, square in zip((self.start, *path), path, strict=False))

    def objection(self, path: Sequence[Square]) -> str | None:
        here, spent = self.start, 0
        for place, square in enumerate(path):
            if place and here in self.stops:
                why = "on a trap" if here in self.traps else "next to an enemy"
                return f"Movement stops at {square_name(here)}, {why}."
            if square not in self.steps[here]:
                return f"There is no step from {square_name(here)} to there."
            if square in self.barred:
                return "Nobody can pass through an enemy."
            here, spent = square, spent + self.steps[here][square]
        if spent > self.allowance:
            return f"That is {spent * FEET} feet of movement, and there are {self.allowance * FEET}."
        return f"{square_name(here)} is taken." if here in self.taken else None

    def walks(self, toward: Mapping[Square, int] | None = None) -> Iterator[Path]:
        """The cheapest way to each square that can be stood on, the cheapest first.

        Given distances to a goal, ways that lead well away from it aren't followed.
        """
        steps, allowance, taken, stops = self.steps, self.allowance, self.taken, self.stops
        furthest = toward[self.start] + 2 if toward else 0
        done = set(self.barred) - {self.start}
        best: dict[Square, int] = {}
        # Of two ways that cost the same, the one with fewer diagonals looks the more natural.
        frontier: list[tuple[int, Square, Path]] = [(0, self.start, ())]
        while frontier:
            rank, here, path = heappop(frontier)
            if here in done:
                continue
            done.add(here)
            if path and here not in taken:
                yield path
            left = allowance - rank // _DIAGONALS
            if not left or (path and here in stops):
                continue
            x, y = here
            for square, cost in steps[here].items():
                if square not in done and cost <= left and not (toward and toward[square] > furthest):
                    onward = rank + cost * _DIAGONALS + (square[0] != x and square[1] != y)
                    if onward <= best.get(square, onward):
                        best[square] = onward
                        heappush(frontier, (onward, square, (*path, square)))

    def ways(self) -> dict[Square, Path]:
        return {path[-1]: path for path in self.walks()}

    def route(self, to: Square | None, path: Path) -> Path:
        """The path as given, or else the cheapest way to `to`. Empty if there is none."""
        return path or (self.ways().get(to, ()) if to else ())

    def route_objection(self, to: Square | None, path: Path) -> str | None:
        route = self.route(to, path)
        if not route or (to and route[-1] != to):
            return "That square is out of reach."
        return self.objection(route)


def taken_by_others(board: Battlefield[Any], fighter: Combatant) -> set[Square]:
    """The squares of everyone else who is up."""
    if board.has_large:
        return squares_of(other for other in board.fighters.values() if other.is_up and other is not fighter)
    return {other.at for other in board.fighters.values() if other.is_up and other is not fighter}


def make_room(board: Battlefield[Any], fighter: Combatant) -> None:
    """Move a fighter to a free square if need be, since nobody who is up shares one."""
    try:
        fighter.at = free_square(board.grid, fighter.at, taken_by_others(board, fighter), fighter.size)
    except Illegal:
        if fighter.size == 1:
            raise
        _shoulder_in(board, fighter)
    board.recount()


def _shoulder_in(board: Battlefield[Any], fighter: Combatant) -> None:
    """Where every spot that it fits has someone on it, the smaller give way."""
    fighter.at = _spot_among_smaller(board, fighter, fighter.size)
    for other in board.fighters.values():
        if other.is_up and other is not fighter and not squares_between(fighter, other):
            make_room(board, other)


def _spot_among_smaller(board: Battlefield[Any], one: Someone, size: int) -> Square:
    as_large = [other for other in board.fighters.values() if other.is_up and other.id != one.id and other.size >= size]
    return free_square(board.grid, one.at, squares_of(as_large), size)


def has_room(board: Battlefield[Any], one: Someone, size: int) -> bool:
    """Whether they could stand anywhere that can be walked to from where they are, at that size."""
    try:
        return size == 1 or bool(_spot_among_smaller(board, one, size))
    except Illegal:
        return False


def resize(board: Battlefield[Any], fighter: Combatant, size: int) -> None:
    """Give a fighter another size, and the nearest spot that it then fits."""
    if size != fighter.size:
        fighter.size = size
        board.has_large |= size > 1
        make_room(board, fighter)
