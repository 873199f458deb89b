"""A map as players may know it: nothing that lies under the fog."""

from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from itertools import product
from math import floor
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from play.maps import walls
from play.maps.tiles import SIDE, Tile, by_tile, tile_at
from rules.engine.geometry import centre
from rules.engine.grid import grid_of
from rules.engine.layout import Layout
from rules.engine.maps import BattleMap, Square, Wall

_HAIR = 0.01
_MARGIN = 2
"""A piece of wall lies in squares up to one outside its tile, and is seen from those beside them."""


def as_seen(map: BattleMap) -> BattleMap:
    """Walls come cut at the edges of tiles even with no fog, so that a first stroke changes only its own tiles."""
    grid = grid_of(map)
    if (tiles := _tiles.get(grid.layout)) is None:
        tiles = _tiles[grid.layout] = _tiled(map)
    return replace(
        map,
        walls=tuple(wall for tile in tiles for wall in tile.seen(grid.layout, grid.fog)),
        ground=tuple(square for square in map.ground if square.at not in grid.fog),
    )


class _TileWalls:
    """One tile's walls. What is seen of them is worked out again only when the fog nearby has changed."""

    def __init__(self, map: BattleMap, tile: Tile, pieces: Iterable[Wall]) -> None:
        spans = [range(one * SIDE - _MARGIN, (one + 1) * SIDE + _MARGIN) for one in tile]
        self._around = frozenset((x, y) for x, y in product(*spans) if map.holds((x, y)))
        self._walls = _joined(pieces)
        self._last: tuple[frozenset[Square], tuple[Wall, ...]] = frozenset(), self._walls

    @cached_property
    def _pieces(self) -> list[tuple[Wall, set[Square]]]:
        return [(piece, _squares_of(piece)) for wall in self._walls for piece in walls.cut(wall)]

    def seen(self, layout: Layout, all_fog: frozenset[Square]) -> tuple[Wall, ...]:
        fog, (last_fog, seen) = self._around & all_fog, self._last
        if not (clear := self._around - fog):
            return ()
        if fog != last_fog:
            bounds = set(_bounds(layout, fog, clear))
            seen = _joined(
                piece
                for piece, squares in self._pieces
                if not squares.isdisjoint(clear) or any((piece.id, at) in bounds for at in squares)
            )
            self._last = fog, seen
        return seen


_tiles: WeakKeyDictionary[Layout, list[_TileWalls]] = WeakKeyDictionary()


def _tiled(map: BattleMap) -> list[_TileWalls]:
    pieces = (
        piece
        for wall in map.walls
        for piece in ((wall,) if tile_at(wall.start) == tile_at(wall.end) else walls.cut(wall))
    )
    return [_TileWalls(map, tile, inside) for tile, inside in by_tile(pieces, walls.middle).items()]


def _joined(pieces: Iterable[Wall]) -> tuple[Wall, ...]:
    """Pieces of one wall that follow each other, as one again."""
    whole: list[Wall] = []
    for piece in pieces:
        if whole and whole[-1].id == piece.id and whole[-1].end == piece.start:
            whole[-1] = replace(whole[-1], end=piece.end)
        else:
            whole.append(piece)
    return tuple(whole)


def _squares_of(piece: Wall) -> set[Square]:
    """The squares that a piece of wall lies in: two, if it lies along a line of the grid."""
    x, y = walls.middle(piece)
    return {(floor(x + across), floor(y + down)) for across in (-_HAIR, _HAIR) for down in (-_HAIR, _HAIR)}


def _bounds(layout: Layout, fog: Set[Square], clear: Set[Square]) -> Iterator[tuple[str, Square]]:
    """A room's own wall may lie just inside a fogged square. It is the first that a step into that square meets."""
    for x, y in fog:
        for side in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if side in clear:
                met = [*layout.walls.across_step(side, (x, y)), *layout.door_index.across_step(side, (x, y))]
                if first := min(met, key=lambda wall: walls.distance_to(centre(side), wall), default=None):
                    yield first.id, (x, y)
