"""Where a fighter may walk (SA-23)."""

from collections.abc import Sequence
from heapq import heappop, heappush

from rules.common.placing import free_square
from rules.engine.geometry import direction
from rules.engine.maps import Square, square_name
from rules.engine.steps import Table
from rules.steel_age.board import Battle
from rules.steel_age.conditions import break_off
from rules.steel_age.fighter import Fighter

Path = tuple[Square, ...]
WITHDRAWAL = 2
"""Squares, after a Disengage (SA-44)."""


class Footing:
    """The ground as one mover finds it."""

    def __init__(self, board: Battle, mover: Fighter, withdrawing: bool = False) -> None:
        self.steps, self.start = board.grid.steps, mover.at
        self.allowance = WITHDRAWAL if withdrawing else mover.squares_a_move
        self.hostile: set[Square] = set()
        self.taken: set[Square] = set()
        self.stops: set[Square] = set()
        near = self.steps[mover.at]
        for other in board.fighters.values():
            if other is mover or not other.is_up:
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

    def ways(self) -> dict[Square, Path]:
        """The cheapest way to each square that can be stood on."""
        paths: dict[Square, Path] = {self.start: ()}
        # Of two ways that cost the same, the one with fewer diagonals looks the more natural.
        best = {self.start: (0, 0)}
        frontier = [(0, 0, self.start)]
        while frontier:
            spent, diagonals, here = heappop(frontier)
            if here in self.stops and here != self.start:
                continue
            for square, cost in self.steps[here].items():
                price = spent + cost, diagonals + (square[0] != here[0] and square[1] != here[1])
                if (
                    price[0] <= self.allowance
                    and square not in self.hostile
                    and (square not in best or price < best[square])
                ):
                    best[square], paths[square] = price, (*paths[here], square)
                    heappush(frontier, (*price, square))
        return {square: path for square, path in paths.items() if path and square not in self.taken}

    def route(self, to: Square | None, path: Path) -> Path:
        """The path as given, or else the cheapest way to `to`. Empty if there is none."""
        return path or (self.ways().get(to, ()) if to else ())

    def route_objection(self, to: Square | None, path: Path) -> str | None:
        route = self.route(to, path)
        if not route or (to and route[-1] != to):
            return "That square is out of reach."
        return self.objection(route)


def walk(mover: Fighter, path: Path) -> None:
    """SA-24: a mover faces the way of the last step."""
    mover.facing = direction(path[-2] if len(path) > 1 else mover.at, path[-1])
    mover.at, mover.taking_cover = path[-1], False


def settle(board: Battle, table: Table) -> None:
    """What follows from anyone standing somewhere new (SA-32, SA-47)."""
    for fighter in board.fighters.values():
        if fighter.task and board.is_engaged(fighter):
            break_off(table, fighter, "Engaged")
        if fighter.momentum and not board.are_adjacent(fighter, board.fighters[fighter.momentum]):
            fighter.momentum = None


def make_room(board: Battle, fighter: Fighter) -> None:
    """Nobody who is up shares a square."""
    taken = {other.at for other in board.fighters.values() if other.is_up and other is not fighter}
    fighter.at = free_square(board.grid, fighter.at, taken)
