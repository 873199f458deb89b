"""Finding somewhere to stand."""

from collections.abc import Container

from rules.engine.errors import Illegal
from rules.engine.grid import Grid
from rules.engine.maps import Square


def free_square(grid: Grid, near: Square, taken: Container[Square]) -> Square:
    """The nearest square that can be walked to and isn't taken."""
    near = min(max(near[0], 0), grid.map.width - 1), min(max(near[1], 0), grid.map.height - 1)
    queue, seen = [near], {near}
    for square in queue:
        if square not in taken:
            return square
        queue += [other for other in grid.steps[square] if other not in seen]
        seen.update(grid.steps[square])
    raise Illegal("There is no free square there.")
