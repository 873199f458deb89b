"""How two people stand to each other, when either may fill several squares."""

from collections.abc import Collection, Iterable
from itertools import product

from rules.common.combat import Combatant
from rules.common.setup import Entrant
from rules.engine.clearance import lines_between
from rules.engine.footprints import footprint, gap, nearest_squares
from rules.engine.geometry import HEADINGS, Direction, direction, is_behind, squares_apart
from rules.engine.grid import Grid
from rules.engine.maps import Square

Someone = Combatant | Entrant


def squares_between(one: Someone, other: Someone) -> int:
    """From the nearest square of one to the nearest of the other."""
    if one.size != 1 or other.size != 1:
        return gap(one.at, one.size, other.at, other.size)
    # As `squares_apart`, to which a second call would show in a forecast.
    (x, y), (far_x, far_y) = one.at, other.at
    across = x - far_x if x > far_x else far_x - x
    down = y - far_y if y > far_y else far_y - y
    return across if across > down else down


def squares_around(grid: Grid, one: Someone) -> Collection[Square]:
    """Those that are adjacent to them."""
    return grid.steps[one.at] if one.size == 1 else grid.for_size[one.size].around[one.at]


def is_adjacent_from(grid: Grid, one: Someone, spot: Square, other: Someone) -> bool:
    """Whether one would be adjacent to the other, if they stood on that spot."""
    if one.size == 1 == other.size:
        return other.at in grid.steps[spot]
    return not grid.for_size[one.size].around[spot].isdisjoint(other.squares)


def is_within(grid: Grid, at: Square, size: int, other: Square, other_size: int, squares: int) -> bool:
    """Whether a clear line of at most that many squares joins two footprints. One of a single square is a step."""
    if gap(at, size, other, other_size) > max(squares, 1):
        return False
    for own, theirs in product(footprint(at, size), footprint(other, other_size)):
        apart = squares_apart(own, theirs)
        if not apart or theirs in grid.steps[own] or (1 < apart <= squares and grid.sight[own, theirs]):
            return True
    return False


def has_line(grid: Grid, one: Someone, other: Someone) -> bool:
    """Whether any square of one has a clear line to any of the other, whatever the light."""
    if one.size == 1 == other.size:
        return grid.sight[one.at, other.at]
    return any(grid.sight[pair] for pair in product(one.squares, other.squares))


def cover_from(grid: Grid, attacker: Someone, target: Someone) -> int:
    """The cover along the attacker's best line, so a large target has it only if its whole near side is screened."""
    if attacker.size == 1 == target.size:
        return grid.cover_between(attacker.at, target.at) if attacker.at != target.at else 0
    if not grid.cover or not squares_between(attacker, target):
        return 0
    covers = []
    for origin, square in lines_between(grid, attacker.at, attacker.size, target.at, target.size):
        across, down = HEADINGS[direction(square, origin)]
        if (square[0] + across, square[1] + down) not in target.squares:
            covers.append(grid.cover_between(origin, square))
    return min(covers, default=0)


def direction_to(one: Someone, other: Someone) -> Direction | None:
    """From the nearest square of one to the nearest of the other. None if one stands over the other."""
    if one.size == 1 == other.size:
        return direction(one.at, other.at) if one.at != other.at else None
    own, theirs = nearest_squares(one.at, one.size, other.at, other.size)
    return direction(own, theirs) if own != theirs else None


def are_opposite(one: Someone, between: Someone, other: Someone) -> bool:
    """Whether two are on opposite sides, or off opposite corners, of a third."""
    (x, y), (far_x, far_y) = nearest_squares(one.at, one.size, between.at, between.size)
    onward = (far_x > x) - (far_x < x), (far_y > y) - (far_y < y)
    (x, y), (far_x, far_y) = nearest_squares(between.at, between.size, other.at, other.size)
    return onward == ((far_x > x) - (far_x < x), (far_y > y) - (far_y < y))


def is_in_rear_of(one: Someone, facing: Direction, other: Someone) -> bool:
    """Whether the other's middle lies behind the middle of one who faces that way."""
    if one.size == other.size:
        return is_behind(one.at, facing, other.at)
    # In half squares, which keeps the numbers whole.
    own, theirs = ((2 * each.at[0] + each.size, 2 * each.at[1] + each.size) for each in (one, other))
    return is_behind(own, facing, theirs)


def lies_across(grid: Grid, door: str, people: Iterable[Someone]) -> Someone | None:
    """Whoever of several squares stands across an open door, and so keeps it from shutting."""
    large = (one for one in people if one.size > 1 and door in grid.opened and grid.for_size[one.size].fits[one.at])
    return next((one for one in large if not grid.toggled(door).for_size[one.size].fits[one.at]), None)


def squares_of(people: Iterable[Someone]) -> set[Square]:
    return {square for one in people for square in one.squares}
