"""Who sees what: square by square for the rules, and as an area for drawing. The two agree."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import ceil, cos, dist, floor, pi, sin, tau
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pyclipper

from rules.engine import shapes
from rules.engine.areas import NOWHERE, Area, Tile, area_of, fog_area, union
from rules.engine.footprints import footprint
from rules.engine.geometry import centre
from rules.engine.grid import Grid
from rules.engine.horizon import Blockers
from rules.engine.layout import Layout
from rules.engine.lights import Light, Lighting
from rules.engine.maps import Point, Square
from rules.engine.shapes import SIDE, UNIT, Ring

SIGHT_RANGE = 40
"""In squares, as the crow flies."""
ARMS_LENGTH = 1.5
"""The squares next to one's own are made out in any darkness."""
_REMEMBERED_AREAS = 1000


class Eye(NamedTuple):
    at: Square
    sees_in_dark: bool = False
    size: int = 1
    """Someone large sees from each of their squares."""


def with_carried(lighting: Lighting, carried: Iterable[tuple[Square, float]]) -> Lighting:
    """Adds the lights that people hold, each a square and a radius. On a lit map they change nothing."""
    if not lighting.is_dark:
        return lighting
    return Lighting(True, lighting.lights + tuple(Light(centre(at), radius) for at, radius in carried if radius))


def sees(grid: Grid, lighting: Lighting, a: Square, b: Square, sees_in_dark: bool = False) -> bool:
    """Whether someone on `a` sees `b`."""
    apart = dist(a, b)
    if apart > SIGHT_RANGE or not grid.sight[a, b]:
        return False
    return not lighting.is_dark or sees_in_dark or apart <= ARMS_LENGTH or is_lit(grid, lighting.lights, b)


def is_lit(grid: Grid, lights: Iterable[Light], square: Square) -> bool:
    middle = centre(square)
    return any(dist(light.at, middle) <= light.radius and _shines_on(grid, light, square) for light in lights)


def _shines_on(grid: Grid, light: Light, square: Square) -> bool:
    source = floor(light.at[0]), floor(light.at[1])
    if light.at == centre(source):
        return _is_clear(grid, source, square)
    return lit_by(grid, light).holds(square)


def _is_clear(grid: Grid, a: Square, b: Square) -> bool:
    """Of walls and shut doors. Painted fog stops no light."""
    doors = grid.layout.sight[a, b]
    return doors is not None and doors <= grid.opened


class View:
    """What some eyes see together, which is never anything under painted fog."""

    def __init__(self, grid: Grid, lighting: Lighting, eyes: Iterable[Eye]) -> None:
        """`lighting` includes what is carried: see `with_carried`."""
        self.grid, self.lighting = grid, lighting
        self.eyes = frozenset(
            Eye(at, eye.sees_in_dark) for eye in eyes for at in footprint(eye.at, eye.size) if at not in grid.fog
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[Grid, Lighting, frozenset[Eye]]:
        return self.grid, self.lighting, self.eyes

    def sees(self, square: Square) -> bool:
        """This decides whether a token is shown. It needs no polygons."""
        return any(sees(self.grid, self.lighting, eye.at, square, eye.sees_in_dark) for eye in self.eyes)

    @cached_property
    def area(self) -> Area:
        return _area_seen(*self._key)


@lru_cache(maxsize=32)
def _area_seen(grid: Grid, lighting: Lighting, eyes: frozenset[Eye]) -> Area:
    # Someone with a wall through the middle of their square would see both sides of it.
    able = [eye for eye in eyes if _is_clear(grid, eye.at, eye.at)]
    parts = [in_line_of_sight(grid, eye.at) for eye in able if eye.sees_in_dark or not lighting.is_dark]
    if lighting.is_dark and (needing_light := [eye.at for eye in able if not eye.sees_in_dark]):
        in_line = [in_line_of_sight(grid, at) for at in needing_light]
        tiles = {tile for area in in_line for tile in area.tiles}
        lit = lit_area(grid, [light for light in lighting.lights if not tiles.isdisjoint(_tiles_near(light))])
        parts.append(union(area.only(lit.tiles) for area in in_line) & lit)
        bright = {light.at for light in lighting.lights if light.radius > ARMS_LENGTH}
        parts += [_reached(grid, centre(at), ARMS_LENGTH) for at in needing_light if centre(at) not in bright]
    return union(parts) - fog_area(grid.map.fog)


def in_line_of_sight(grid: Grid, square: Square) -> Area:
    """Whatever the light and the fog."""
    return _reached(grid, centre(square), SIGHT_RANGE)


def lit_by(grid: Grid, light: Light) -> Area:
    # It stops just short of walls, or rounding would let a trace of it through to the far side.
    return _reached(grid, light.at, light.radius, short_by=2) if light.radius else NOWHERE


def lit_area(grid: Grid, lights: Iterable[Light]) -> Area:
    return union(lit_by(grid, light) for light in lights)


def _tiles_near(light: Light) -> Iterable[Tile]:
    reach = light.radius + 0.2
    columns, rows = (range(floor((one - reach) / SIDE), floor((one + reach) / SIDE) + 1) for one in light.at)
    return product(columns, rows)


class _Reached(NamedTuple):
    area: Area
    doors: frozenset[str]
    """Those on which it depends, so that a door elsewhere costs nothing."""
    opened: frozenset[str]


_by_layout: WeakKeyDictionary[Layout, tuple[Blockers, dict[tuple[Point, float, int], _Reached]]] = WeakKeyDictionary()


def _reached(grid: Grid, origin: Point, reach: float, short_by: int = 0) -> Area:
    blockers, known = _by_layout.get(grid.layout) or _by_layout.setdefault(grid.layout, (Blockers(grid.layout), {}))
    found = known.get((origin, reach, short_by))
    if found and found.doors & grid.opened == found.opened:
        return found.area
    outline, doors = blockers.outline(origin, reach + 1, grid.opened)
    middle = round(origin[0] * UNIT), round(origin[1] * UNIT)
    rings: Sequence[Ring] = [outline]
    if any(dist(middle, vertex) > reach * UNIT for vertex in outline):
        rings = shapes.clip(pyclipper.CT_INTERSECTION, rings, shapes.moved([_circle(reach)], *middle))
    area = area_of(shapes.offset(rings, -short_by) if short_by else rings, grid.map.width, grid.map.height)
    if len(known) >= _REMEMBERED_AREAS:
        known.clear()
    known[origin, reach, short_by] = _Reached(area, doors, doors & grid.opened)
    return area


@lru_cache(maxsize=64)
def _circle(radius: float) -> Ring:
    """Just outside the true one, so that it holds every centre which the rules count as in range."""
    sides = 8 * ceil(3 + radius / 4)
    outer = radius * UNIT / cos(pi / sides) + 3
    return [(round(outer * cos(tau * n / sides)), round(outer * sin(tau * n / sides))) for n in range(sides)]
