"""Where a fighter may walk (SA-23)."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush

from rules.common.placing import free_square
from rules.engine.geometry import direction
from rules.engine.maps import Square, square_name
from rules.engine.steps import Table
from rules.steel_age.board import Battle
from rules.steel_age.conditions import break_off
from rules.steel_age.fighter import Fighter
from rules.steel_age.hiding import lurkers_beside, reveal, reveal_the_found

Path = tuple[Square, ...]
WITHDRAWAL = 2
"""Squares, after a Disengage (SA-44)."""


class Footing:
    """The ground as one mover knows it."""

    def __init__(self, board: Battle, mover: Fighter, withdrawing: bool = False) -> None:
        self.steps, self.start = board.grid.steps, mover.at
        self.allowance = WITHDRAWAL if withdrawing else mover.squares_a_move
        self.hostile: set[Square] = set()
        self.taken: set[Square] = set()
        self.stops: set[Square] = set()
        near = self.steps[mover.at]
        for other in board.fighters.values():
            if other is mover or not other.is_up or (other.hiding and other.side != mover.side):
                continue
            self.taken.add(other.at)
            if other.side != mover.side:
                self.hostile.add(other.at)
                if not (withdrawing and other.at in near):
                    self.stops.update(self.steps[other.at])

    def objection(self, path: Sequence[Square]) -> str | None:
        here, spent = self.start, 0
        for place, square in enumerate(path):
            if place and here in self.stops:
                return f"Movement stops at {square_name(here)}, next to an enemy."
            if square not in self.steps[here]:
                return f"There is no step from {square_name(here)} to there."
            if square in self.hostile:
                return "Nobody can pass through an enemy."
            here, spent = square, spent + self.steps[here][square]
        if spent > self.allowance:
            return f"That is {spent * 5} feet of movement, and there are {self.allowance * 5}."
        return f"{square_name(here)} is taken." if here in self.taken else None

    def walks(self, toward: Mapping[Square, int] | None = None) -> Iterator[Path]:
        """The cheapest way to each square that can be stood on, the cheapest first.

        Given distances to a goal, ways that lead well away from it aren't followed.
        """
        steps, start, allowance = self.steps, self.start, self.allowance
        furthest = toward[start] + 2 if toward else 0
        done = set(self.hostile)
        # Of two ways that cost the same, the one with fewer diagonals looks the more natural.
        frontier: list[tuple[int, int, Square, Path]] = [(0, 0, start, ())]
        while frontier:
            spent, diagonals, here, path = heappop(frontier)
            if here in done:
                continue
            done.add(here)
            if path and here not in self.taken:
                yield path
            if spent == allowance or (path and here in self.stops):
                continue
            for square, cost in steps[here].items():
                if square not in done and spent + cost <= allowance and not (toward and toward[square] > furthest):
                    is_diagonal = square[0] != here[0] and square[1] != here[1]
                    heappush(frontier, (spent + cost, diagonals + is_diagonal, square, (*path, square)))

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


def walk(board: Battle, table: Table, mover: Fighter, path: Path, turning: bool = True) -> None:
    """SA-24, SA-25: a mover faces the way of the last step, and is brought up short by anyone hidden."""
    if [other for other in board.fighters.values() if other.hiding]:
        path = _until_surprised(board, table, mover, path)
    if path and turning:
        mover.facing = direction(path[-2] if len(path) > 1 else mover.at, path[-1])
    mover.at, mover.taking_cover = path[-1] if path else mover.at, False


def _until_surprised(board: Battle, table: Table, mover: Fighter, path: Path) -> Path:
    for length, square in enumerate(path, 1):
        if lurkers := [one for one in lurkers_beside(board, mover, square) if one.is_up]:
            for lurker in lurkers:
                reveal(table, lurker)
            taken = Footing(board, mover).taken
            while length and path[length - 1] in taken:
                length -= 1
            return path[:length]
    return path


def settle(board: Battle, table: Table) -> None:
    """What follows from anyone standing somewhere new (SA-25, SA-32, SA-47)."""
    reveal_the_found(board, table)
    for fighter in board.fighters.values():
        if fighter.task and board.is_engaged(fighter):
            break_off(table, fighter, "Engaged")
        if fighter.momentum and not board.are_adjacent(fighter, board.fighters[fighter.momentum]):
            fighter.momentum = None


def make_room(board: Battle, fighter: Fighter) -> None:
    """Nobody who is up shares a square."""
    taken = {other.at for other in board.fighters.values() if other.is_up and other is not fighter}
    fighter.at = free_square(board.grid, fighter.at, taken)
