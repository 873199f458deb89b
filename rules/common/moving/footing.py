"""Where a fighter may walk."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import Any

from rules.common.battlefield import FEET, Battlefield
from rules.common.combat import Combatant
from rules.common.hiding import lurkers_beside, reveal
from rules.common.placing import free_square
from rules.engine.maps import Square, square_name
from rules.engine.steps import Table

Path = tuple[Square, ...]


class Footing:
    """The ground as one mover knows it. Allies can be passed, and enemies can't.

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
        self.barred: set[Square] = set()
        """Tactics may add what they would rather not walk through."""
        self.taken: set[Square] = set()
        self.contested: set[Square] = set()
        """The squares beside an enemy."""
        near = self.steps[mover.at]
        for other in board.fighters.values():
            if other is mover or not other.is_up or (other.hiding and other.side != mover.side):
                continue
            self.taken.add(other.at)
            if other.side != mover.side:
                self.barred.add(other.at)
                if not (leaving and other.at in near):
                    self.contested.update(self.steps[other.at])
        self.stops = self.contested if halts else set()

    def cost(self, path: Sequence[Square]) -> int:
        return sum(self.steps[here][square] for here, square in zip((self.start, *path), path, strict=False))

    def objection(self, path: Sequence[Square]) -> str | None:
        here, spent = self.start, 0
        for place, square in enumerate(path):
            if place and here in self.stops:
                return f"Movement stops at {square_name(here)}, next to an enemy."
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
        steps, start, allowance = self.steps, self.start, self.allowance
        furthest = toward[start] + 2 if toward else 0
        done = self.barred - {start}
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


def until_surprised(board: Battlefield[Any], table: Table, mover: Combatant, path: Path) -> Path:
    """As much of a path as is walked before someone hidden brings the mover up short."""
    if not [other for other in board.fighters.values() if other.hiding]:
        return path
    for length, square in enumerate(path, 1):
        if lurkers := [one for one in lurkers_beside(board, mover, square) if one.is_up]:
            for lurker in lurkers:
                reveal(table, lurker)
            taken = Footing(board, mover, 0).taken
            while length and path[length - 1] in taken:
                length -= 1
            return path[:length]
    return path


def make_room(board: Battlefield[Any], fighter: Combatant) -> None:
    """Nobody who is up shares a square."""
    taken = {other.at for other in board.fighters.values() if other.is_up and other is not fighter}
    fighter.at = free_square(board.grid, fighter.at, taken)
