"""Finding the walls that a line touches, without trying them all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import floor

from rules.engine.geometry import centre, touches
from rules.engine.maps import Point, Square, Wall

_HAIR = 1e-6


class WallIndex:
    """Walls by cell. A cell reaches from the centre of a square to that of the next to the south-east.

    So a step lies within one cell, and only that cell's walls can be in its way.
    """

    def __init__(self, walls: Iterable[Wall]) -> None:
        cells: dict[Square, list[Wall]] = defaultdict(list)
        for wall in walls:
            for cell in _cells(wall.start, wall.end):
                cells[cell].append(wall)
        self._cells = dict(cells)

    def between(self, a: Square, b: Square) -> Iterator[Wall]:
        """The walls that the line between two squares' centres touches. One may come more than once."""
        start, end = centre(a), centre(b)
        for cell in _cells(start, end):
            for wall in self._cells.get(cell, ()):
                if touches(start, end, wall.start, wall.end):
                    yield wall

    def in_cell(self, cell: Square) -> Sequence[Wall]:
        return self._cells.get(cell, ())

    def has_any_around(self, square: Square) -> bool:
        """False if no step from the square can meet a wall."""
        x, y = square
        return not self._cells.keys().isdisjoint(((x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1)))

    def across_step(self, a: Square, b: Square) -> Sequence[Wall]:
        """The walls between two neighbours."""
        (ax, ay), (bx, by) = a, b
        if not (walls := self._cells.get((ax if ax < bx else bx, ay if ay < by else by))):
            return ()
        start, end, across, down, found = (ax + 0.5, ay + 0.5), (bx + 0.5, by + 0.5), bx - ax, by - ay, []
        level = across * start[1] - down * start[0]
        for wall in walls:
            (x, y), (far_x, far_y) = wall.start, wall.end
            # Most lie wholly to one side of the step.
            is_aside = (across * y - down * x - level) * (across * far_y - down * far_x - level) > _HAIR
            if not is_aside and touches(start, end, wall.start, wall.end):
                found.append(wall)
        return found


def _cells(a: Point, b: Point) -> list[Square]:
    """Every cell that a segment touches, even at a corner."""
    (x, y), (far_x, far_y) = (a, b) if a < b else (b, a)
    first, last, cells = floor(x - 0.5 - _HAIR), floor(far_x - 0.5 + _HAIR), []
    slope = (far_y - y) / (far_x - x) if last - first > 1 else None
    for column in range(first, last + 1):
        top, bottom = y, far_y
        if slope is not None:
            top, bottom = y + slope * (max(column + 0.5, x) - x), y + slope * (min(column + 1.5, far_x) - x)
        if top > bottom:
            top, bottom = bottom, top
        for row in range(floor(top - 0.5 - _HAIR), floor(bottom - 0.5 + _HAIR) + 1):
            cells.append((column, row))
    return cells
