"""Reading a map: a Universal VTT file, or a plain picture. It needs no Django."""

import re
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from math import dist
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import replace

from files.maps import door_fitting, picture_size
from play.maps.backdrop import Backdrop
from play.maps.walls import LINES, clipped
from rules.common import file_checks
from rules.engine.errors import Malformed
from rules.engine.lights import MAX_LIGHTS, MAX_RADIUS, Light, Lighting
from rules.engine.maps import MAX_SIDE, MAX_WALLS, BattleMap, Point, Wall

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
MAX_POINTS = 200_000
_KINDS = LINES | {"open door": {"door": True, "starts_open": True}}
_WHAT = "a Universal VTT map"
_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Point(Struct):
    x: _Number
    y: _Number


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: list[_Point] | None = None
    closed: bool | None = True


class _Light(Struct):
    position: _Point
    range: _Number
    intensity: _Number = 1


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None
    software: Any = None
    lights: Any = None
    environment: Any = None


class ImportedMap(NamedTuple):
    map: BattleMap
    backdrop: Backdrop
    """Where the picture lies. It has no key yet."""
    picture: bytes
    is_guess: bool = False
    lighting: Lighting = Lighting()


def is_map(name: str, file: bytes) -> bool:
    """Whether a file is meant as a map, even a damaged one."""
    if picture_size.is_picture(file) or name.lower().endswith(SUFFIXES + PICTURE_SUFFIXES):
        return True
    return b"{" in file[:100] and b'"map_size"' in file


def describe(file: bytes, name: str = "") -> dict[str, Any]:
    """What `steelage inspect` says of a map. A picture's squares are guessed, with the help of its name."""
    map = read(file, name).map
    counts = Counter(wall.kind for wall in map.walls)
    return {"width": map.width, "height": map.height, **{f"{kind}s": counts[kind] for kind in LINES}}


def read(file: bytes, name: str = "") -> ImportedMap:
    file_checks.check_size(len(file), picture_size.MAX_BYTES, "a map")
    if picture_size.is_picture(file):
        backdrop = Backdrop("", *picture_size.guess(name, *picture_size.pixels_of(file)))
        return ImportedMap(BattleMap(*backdrop.squares), backdrop, file, is_guess=True)
    value = file_checks.json_in(file, picture_size.MAX_BYTES, f"a picture or {_WHAT}")
    if not (isinstance(value, dict) and "resolution" in value):
        raise Malformed(f"That is JSON, but not {_WHAT}: it has no “resolution”.")
    held = file_checks.shaped(value, _File, _WHAT, strict=False)
    size = held.resolution.map_size
    if not (1 <= size.x <= MAX_SIDE and 1 <= size.y <= MAX_SIDE):
        raise Malformed(f"That map is {size.x:g} × {size.y:g} squares, and each side can be from 1 to {MAX_SIDE}.")
    backdrop = Backdrop("", size.x, size.y)
    map = _map(held, *backdrop.squares)
    lighting = Lighting(_is_dark(held.environment), _lights(held, map))
    return ImportedMap(map, backdrop, _picture(held.image or ""), lighting=lighting)


def _is_dark(environment: Any) -> bool:
    """Whether the ambient light, a colour written as AARRGGBB or RRGGBB, is under half strength.

    >>> [_is_dark({"ambient_light": colour}) for colour in ("ffffffff", "ff202040", "#333333", "ff8080ff", None)]
    [False, True, True, False, False]
    """
    colour = environment.get("ambient_light") if isinstance(environment, dict) else None
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(colour).lower())
    return bool(found and max(bytes.fromhex(found[1])) < 128)


def _lights(held: _File, map: BattleMap) -> tuple[Light, ...]:
    """Those on the map that shine. Of more than it can have, the furthest-reaching."""
    origin, radii = held.resolution.map_origin or _Point(0, 0), dict[Point, float]()
    listed = held.lights if isinstance(held.lights, list) else []
    if len(listed) > MAX_POINTS:
        raise Malformed(f"That map has more than {MAX_POINTS:,} lights.")
    for written in listed:
        # Exporters write lights in many ways, and one that can't be read is no reason to lose the walls.
        with suppress(ValidationError):
            light = convert(written, _Light, strict=False)
            x, y = round(light.position.x - origin.x, 2) + 0.0, round(light.position.y - origin.y, 2) + 0.0
            if light.range >= 0.2 and light.intensity > 0 and 0 <= x < map.width and 0 <= y < map.height:
                radii[x, y] = max(radii.get((x, y), 0), min(round(light.range, 2), MAX_RADIUS))
    return tuple(Light(at, radii[at]) for at in sorted(radii, key=lambda at: -radii[at])[:MAX_LIGHTS])


def _walls(held: _File) -> Iterator[Wall]:
    origin = held.resolution.map_origin or _Point(0, 0)
    lines = [("wall", line) for line in (*(held.line_of_sight or ()), *(held.objects_line_of_sight or ()))]
    # Others say “not closed” of a portal that lets light through.
    not_closed = "open door" if "arkenforge" in str(held.software).lower() else "window"
    for portal in held.portals or ():
        ends = portal.bounds or []
        lines.append((not_closed if portal.closed is False else "door", ends[:1] + ends[-1:]))
    if sum(len(line) for _, line in lines) > MAX_POINTS:
        raise Malformed(f"That map's walls have more than {MAX_POINTS:,} points.")
    for kind, line in lines:
        for start, end in pairwise((point.x - origin.x, point.y - origin.y) for point in line):
            yield Wall("", start, end, **_KINDS[kind])


def _checked(walls: list[Wall]) -> list[Wall]:
    if max(len(walls), sum(dist(wall.start, wall.end) for wall in walls)) > MAX_WALLS:
        raise Malformed(f"That map has more than {MAX_WALLS:,} pieces of wall, or squares' length of it.")
    return walls


def _map(held: _File, width: int, height: int) -> BattleMap:
    inside = clipped(map(door_fitting.off_centre, _walls(held)), width, height)
    distinct = {(wall.kind, frozenset((wall.start, wall.end))): wall for wall in inside}
    walls = _checked(door_fitting.fitted(_checked(list(distinct.values()))))
    return BattleMap(width, height, tuple(replace(wall, id=f"w{number}") for number, wall in enumerate(walls, 1)))


def _picture(image: str) -> bytes:
    try:
        # Some write a data: address, and some leave the padding off.
        picture = b64decode(image.rpartition(",")[2] + "==")
    except ValueError as error:
        raise Malformed("The picture in that map is cut off or damaged. Export it again.") from error
    if picture:
        picture_size.pixels_of(picture)
    return picture
