"""A map's floor, picture and walls as SVG, in square units.

Each tile's share of a path is on a line of its own, so a push sends only the tiles that have changed.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from functools import lru_cache
from operator import attrgetter
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache, cached
from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from play.maps.disguise import disguised
from play.maps.map_pictures import Placed
from play.maps.outlines import Frame, frame_of, path_of
from play.maps.seen import Seen
from rules.common.wording import signed
from rules.engine.areas import Area, Tile, fog_area
from rules.engine.grid import grid_of
from rules.engine.maps import BattleMap, Ground, Point, Wall, column_name
from rules.engine.seen_walls import walls_in
from rules.engine.shapes import SIDE, Shape

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
_SQUARE = "M{0} {1}h1v1h-1z"
_CRATE = "M{0}.15 {1}.15h.7v.7h-.7zm.05 .05l.6 .6m0-.6l-.6 .6"


def draw(
    map: BattleMap,
    opened: Set[str] = frozenset(),
    pictures: Sequence[Placed] = (),
    secret_doors: Set[str] = frozenset(),
    is_shaded: bool = False,
) -> SafeString:
    """All of it, for the GM."""
    tiles = _walls_by_tile(grid_of(map).layout.map)
    # A door's own line is too thin to tap, and an open one is mostly gaps.
    reach = "".join(path for tile in tiles for _, path in _tile_walls(tile)[1])
    return _render(
        Frame(0, 0, map.width, map.height),
        [_patches(squares) for squares in _ground_by_tile(map.ground).values()],
        _walls(tiles, opened, secret_doors) | {"door-reach": reach},
        pictures,
        known=None,
        fog=path_of(fog_area(map.fog)) if map.fog else "",
        is_shaded=is_shaded,
        has_labels=True,
    )


def draw_seen(
    map: BattleMap, seen: Seen, pictures: Sequence[Placed] = (), secret_doors: frozenset[str] = frozenset()
) -> SafeString:
    """For everyone else. Nothing in it depends on any part of the map outside `seen.known`."""
    bare, known = grid_of(map).layout.map, seen.known
    ground = _ground_by_tile(bare.ground)
    return _render(
        frame_of(known),
        [_known_patches(ground[tile], tile, shape) for tile, shape in known.tiles.items() if tile in ground],
        _walls(walls_in(disguised(bare, secret_doors), known).values(), seen.open_doors, frozenset()),
        pictures,
        known=path_of(known) if seen.is_by_sight or map.fog else None,
        fog="",
        is_shaded=seen.is_by_sight,
        has_labels=not seen.is_by_sight,
    )


class _Patches(NamedTuple):
    """One tile's ground."""

    terrains: dict[tuple[str, tuple[str, ...]], str]
    heights: dict[int, str]
    cover: str
    figures: str


def _render(
    frame: Frame, tiles: Sequence[_Patches], walls: dict[str, str], pictures: Sequence[Placed], **more: Any
) -> SafeString:
    context = {
        "frame": frame,
        "pictures": [(id, url, *[f"{one:g}" for one in box]) for id, url, *box in pictures],
        "terrains": _gathered(tile.terrains for tile in tiles),
        "heights": _gathered(tile.heights for tile in tiles),
        "cover": "\n".join([tile.cover for tile in tiles if tile.cover]),
        "figures": [tile.figures for tile in tiles if tile.figures],
        "walls": walls,
        "column_name": column_name,
    }
    return render("play/ground.jinja", context | more)


def _gathered(tiles: Iterable[Mapping[K, str]]) -> dict[K, str]:
    lines = defaultdict(list)
    for tile in tiles:
        for kind, path in tile.items():
            lines[kind].append(path)
    return {kind: "\n".join(paths) for kind, paths in lines.items()}


def _by_tile(things: Iterable[T], where: Callable[[T], Point]) -> dict[Tile, tuple[T, ...]]:
    tiles = defaultdict(list)
    for thing in things:
        x, y = where(thing)
        tiles[x // SIDE, y // SIDE].append(thing)
    return {(int(x), int(y)): tuple(tiles[x, y]) for x, y in sorted(tiles)}


@lru_cache(maxsize=4)
def _walls_by_tile(map: BattleMap) -> list[tuple[Wall, ...]]:
    return list(_by_tile(map.walls, attrgetter("start")).values())


@lru_cache(maxsize=8)
def _ground_by_tile(ground: tuple[Ground, ...]) -> dict[Tile, tuple[Ground, ...]]:
    return _by_tile(sorted(ground, key=attrgetter("at")), attrgetter("at"))


@lru_cache(maxsize=512)
def _known_patches(squares: tuple[Ground, ...], tile: Tile, shape: Shape) -> _Patches:
    known = Area({tile: shape}).squares
    return _patches(tuple(square for square in squares if square.at in known))


@lru_cache(maxsize=512)
def _patches(squares: tuple[Ground, ...]) -> _Patches:
    """Figures are in tenths of a square. A height is written only where it changes, from the north or the west."""
    terrains, heights, cover, figures = defaultdict[Any, str](str), defaultdict[int, str](str), "", ""
    levels = {square.at: square.height for square in squares}
    for square in squares:
        x, y = square.at
        if square.terrain != "open":
            terrains[square.terrain, square.detail] += _SQUARE.format(x, y)
        if square.height:
            heights[min(abs(square.height), 5)] += _SQUARE.format(x, y)
            if square.height not in (levels.get((x - 1, y)), levels.get((x, y - 1))):
                figures += f'<text x="{x * 10 + 3}" y="{y * 10 + 3}">{signed(square.height)}</text>'
        if square.cover:
            cover += _CRATE.format(x, y)
        if square.cover > 1:
            figures += f'<text x="{x * 10 + 5}" y="{y * 10 + 6}">{square.cover}</text>'
    return _Patches(terrains, heights, cover, figures)


def _walls(tiles: Iterable[tuple[Wall, ...]], opened: Set[str], secret: Set[str]) -> dict[str, str]:
    lines: dict[str, list[str]] = {"window": [], "wall": [], "door": [], "open-door": []}
    if secret:
        lines["secret-door"] = []
    for tile in tiles:
        solid, doors = _tile_walls(tile)
        paths = defaultdict(str, solid)
        for id, path in doors:
            paths["secret-door" if id in secret else "open-door" if id in opened else "door"] += path
        for kind, path in paths.items():
            lines[kind].append(path)
    return {kind: "\n".join(paths) for kind, paths in lines.items()}


@cached(LRUCache(100_000, getsizeof=lambda drawn: 20 + sum(map(len, drawn[0].values())) // 20), lock=Lock())
def _tile_walls(walls: tuple[Wall, ...]) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """The path of each kind of wall, and the id and path of each door."""
    solid, doors = defaultdict[str, str](str), []
    for wall in walls:
        line = f"M{wall.start[0]:g} {wall.start[1]:g}L{wall.end[0]:g} {wall.end[1]:g}"
        if wall.door:
            doors.append((wall.id, line))
        else:
            solid[wall.kind] += line
    return solid, doors
