"""An area as an SVG path, in square units, with each tile on a line of its own."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString

from rules.engine.areas import Area, Tile
from rules.engine.shapes import SIDE, UNIT, Shape, rings_of


class Frame(NamedTuple):
    """A block of whole squares."""

    left: int
    top: int
    right: int
    bottom: int


def path_of(area: Area) -> SafeString:
    return SafeString("".join([f"\n{_path(tile, shape)}" for tile, shape in area.tiles.items()]) + "\n")


def frame_of(area: Area) -> Frame:
    """The smallest that holds it."""
    if not area:
        return Frame(0, 0, 1, 1)
    lefts, tops, rights, bottoms = zip(*[_frame(tile, shape) for tile, shape in area.tiles.items()], strict=True)
    return Frame(min(lefts), min(tops), max(rights), max(bottoms))


@lru_cache(maxsize=1024)
def _path(tile: Tile, shape: Shape) -> str:
    left, top = tile[0] * SIDE, tile[1] * SIDE
    rings = [[f"{left + x / UNIT:.2f} {top + y / UNIT:.2f}" for x, y in ring] for ring in rings_of(shape)]
    return "".join([f"M{' '.join(ring)}z" for ring in rings]).replace(".00", "")


@lru_cache(maxsize=1024)
def _frame(tile: Tile, shape: Shape) -> Frame:
    xs, ys = zip(*[vertex for ring in rings_of(shape) for vertex in ring], strict=True)
    left, top = tile[0] * SIDE, tile[1] * SIDE
    return Frame(left + min(xs) // UNIT, top + min(ys) // UNIT, left + ceil(max(xs) / UNIT), top + ceil(max(ys) / UNIT))
