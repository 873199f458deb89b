"""What an ability does to the surroundings, and which doors, traps and creatures that reaches."""

from collections import Counter
from collections.abc import Iterable
from math import floor

from msgspec import Struct

from rules.common.obstacles import Obstacles, Trap
from rules.common.wording import counted, in_a_list
from rules.engine.geometry import Direction, direction, squares_apart
from rules.engine.grid import Grid
from rules.engine.maps import Square

_COMPASS: dict[Direction, str] = {
    "N": "north", "NE": "north-east", "E": "east", "SE": "south-east",
    "S": "south", "SW": "south-west", "W": "west", "NW": "north-west",
}  # fmt: skip


def squares_beside_door(grid: Grid, id: str) -> list[Square]:
    door = grid.doors[id]
    columns, rows = (
        range(floor(min(ends)) - 1, floor(max(ends)) + 2) for ends in zip(door.start, door.end, strict=True)
    )
    near = [(x, y) for x in columns for y in rows if grid.map.holds((x, y))]
    return [square for square in near if door in grid.doors_beside[square]]


class Deed(Struct, frozen=True, forbid_unknown_fields=True):
    """A fight carries it out at once. Between fights it waits on the board for the place to do so."""

    does: str
    """A key of `abilities.surroundings.DEEDS`."""
    squares: int
    around: str
    """The id of whoever it is centred on."""
    name: str

    def reaches(self, grid: Grid, at: Square, square: Square) -> bool:
        return squares_apart(at, square) <= self.squares and grid.sight[at, square]

    def doors(self, grid: Grid, obstacles: Obstacles, at: Square) -> list[str]:
        """Every secret door that it finds, or the nearest fastened one that it opens."""
        if self.does not in ("finds", "opens"):
            return []
        apart = {}
        for id in sorted(obstacles.doors.keys() & grid.doors.keys()):
            is_meant = obstacles.doors[id].is_secret == (self.does == "finds")
            if is_meant and (near := [one for one in squares_beside_door(grid, id) if self.reaches(grid, at, one)]):
                apart[id] = min(squares_apart(at, one) for one in near)
        return sorted(apart, key=apart.__getitem__)[: 1 if self.does == "opens" else None]

    def traps(self, grid: Grid, obstacles: Obstacles, at: Square) -> list[Trap]:
        """The unknown traps that it finds, or the known ones that it disarms."""
        if self.does not in ("finds", "disarms"):
            return []
        meant = [one for one in obstacles.traps if (one.id in obstacles.found) == (self.does == "disarms")]
        return [one for one in meant if one.can_be_found and self.reaches(grid, at, one.at)]

    def in_words(self, things: list[str]) -> str:
        """
        >>> Deed("finds", 6, "ada", "Keen Eye").in_words(["a secret door", "a pit"])
        'Keen Eye finds a secret door and a pit.'
        """
        return f"{self.name} {self.does} {in_a_list(things) or 'nothing'}."

    def sensed(self, at: Square, creatures: Iterable[Square]) -> list[str]:
        """Walls don't stop it, and it tells only how many there are each way.

        >>> Deed("senses", 6, "ada", "Nose").sensed((5, 5), [(5, 1), (5, 2), (9, 5), (19, 5)])
        ['2 creatures to the north', '1 creature to the east']
        """
        near = [one for one in creatures if 0 < squares_apart(at, one) <= self.squares]
        ways = Counter(direction(at, one) for one in near)
        return [f"{counted(ways[way], 'creature')} to the {name}" for way, name in _COMPASS.items() if way in ways]
