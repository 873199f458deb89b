"""Finding somewhere to stand."""

from collections.abc import Container

from rules.engine.errors import Illegal
from rules.engine.footprints import footprint
from rules.engine.grid import Grid
from rules.engine.maps import Square, square_name


def free_square(grid: Grid, near: Square, taken: Container[Square], size: int = 1) -> Square:
    """The nearest square that can be walked to and isn't taken, or for a larger size the nearest spot that it fits."""
    near = min(max(near[0], 0), grid.map.width - 1), min(max(near[1], 0), grid.map.height - 1)
    queue, seen = [near], {near}
    for square in queue:
        if square not in taken:
            if size == 1:
                return square
            for spot in reversed(footprint((square[0] - size + 1, square[1] - size + 1), size)):
                if grid.for_size[size].fits[spot] and not any(one in taken for one in footprint(spot, size)):
                    return spot
        queue += [other for other in grid.steps[square] if other not in seen]
        seen.update(grid.steps[square])
    raise Illegal(
        "There is no free square there." if size == 1 else f"There is no room there for {size} × {size} squares."
    )


def check_fit(grid: Grid, name: str, at: Square, size: int) -> None:
    """Refuse a spot where someone of several squares would lie across a wall or the map's edge."""
    if size > 1 and not grid.for_size[size].fits[at]:
        is_on_map = all(map(grid.map.holds, footprint(at, size)))
        why = "a wall or a door is in the way" if is_on_map else "the map ends there"
        place = f" at {square_name(at)}" if grid.map.holds(at) else ""
        raise Illegal(f"{name} fills {size} × {size} squares, and doesn't fit{place}: {why}.")
