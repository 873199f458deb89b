"""A map's floor, fog and walls as SVG, in square units.

Each tile's share of a path is on a line of its own, so a push sends only the tiles that have changed.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from operator import attrgetter
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache, cached
from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from play.maps.map_pictures import Placed
from play.maps.tiles import by_tile
from rules.common.wording import signed
from rules.engine.maps import BattleMap, Ground, Square, Wall, column_name

K = TypeVar("K", bound=Hashable)
_SQUARE = "M{0} {1}h1v1h-1z"
_CRATE = "M{0}.15 {1}.15h.7v.7h-.7zm.05 .05l.6 .6m0-.6l-.6 .6"


def draw(map: BattleMap, opened: Set[str] = frozenset(), pictures: Sequence[Placed] = ()) -> SafeString:
    context = {
        "map": map,
        "pictures": [(url, *[f"{one:g}" for one in box]) for url, *box in pictures],
        "fog": _fog(map),
        "terrains": _patches(map, lambda square: (square.terrain, square.detail) if square.terrain != "open" else None),
        "heights": _patches(map, lambda square: min(abs(square.height), 5)),
        "figures": [
            "".join(figure for _, figure in tile) for tile in by_tile(_figures(map), lambda one: one[0]).values()
        ],
        "cover": _squares((square.at for square in map.ground if square.cover), _CRATE),
        "walls": _walls(map, opened),
        "columns": [column_name(column) for column in range(map.width)],
    }
    return render("play/ground.jinja", context)


def _fog(map: BattleMap) -> str:
    rows: dict[int, str] = defaultdict(str)
    for row, first, last in map.fog:
        rows[row] += f"M{first} {row}H{last + 1}v1H{first}z"
    return "\n".join(rows.values())


def _squares(squares: Iterable[Square], shape: str = _SQUARE) -> str:
    return "\n".join("".join([shape.format(*at) for at in tile]) for tile in by_tile(squares, lambda at: at).values())


def _patches(map: BattleMap, kind: Callable[[Ground], K | None]) -> dict[K, str]:
    patches = defaultdict(list)
    for square in map.ground:
        if alike := kind(square):
            patches[alike].append(square.at)
    return {alike: _squares(squares) for alike, squares in patches.items()}


def _figures(map: BattleMap) -> Iterator[tuple[Square, str]]:
    """In tenths of a square. A height is written only where it changes, from the north or the west."""
    heights = {square.at: square.height for square in map.ground if square.height}
    for square in map.ground:
        x, y = square.at
        if square.height and square.height not in (heights.get((x - 1, y)), heights.get((x, y - 1))):
            yield square.at, f'<text x="{x * 10 + 3}" y="{y * 10 + 3}">{signed(square.height)}</text>'
        if square.cover > 1:
            yield square.at, f'<text x="{x * 10 + 5}" y="{y * 10 + 6}">{square.cover}</text>'


def _walls(map: BattleMap, opened: Set[str]) -> dict[str, str]:
    kinds: dict[str, list[Wall]] = {"window": [], "wall": [], "door": [], "open-door": []}
    for wall in map.walls:
        kinds["open-door" if wall.id in opened else wall.kind].append(wall)
    start = attrgetter("start")
    return {kind: "\n".join([_path(tile) for tile in by_tile(walls, start).values()]) for kind, walls in kinds.items()}


@cached(LRUCache(4 * 2**20, getsizeof=len), lock=Lock())
def _path(walls: tuple[Wall, ...]) -> str:
    return "".join([f"M{wall.start[0]:g} {wall.start[1]:g}L{wall.end[0]:g} {wall.end[1]:g}" for wall in walls])
