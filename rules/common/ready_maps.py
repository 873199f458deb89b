"""The maps that ship with every campaign."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

from msgspec import Struct

from rules.engine.maps import BattleMap, Ground, Square, Wall

_WALL_KINDS: dict[str, dict[str, bool]] = {"walls": {}, "doors": {"door": True}, "windows": {"blocks_sight": False}}


class ReadyMap(Struct, frozen=True):
    name: str
    map: BattleMap
    party: Square
    foes: Square
    """Where each side gathers."""


@cache
def ready_maps() -> dict[str, ReadyMap]:
    drawn = tomllib.loads(files("rules.common").joinpath("maps.toml").read_text(encoding="utf-8"))
    return {id: map_from(plan) for id, plan in drawn.items()}


def map_from(plan: dict[str, Any]) -> ReadyMap:
    walls: list[Wall] = []
    for kind, flags in _WALL_KINDS.items():
        for line in plan.get(kind, ()):
            for start, end in pairwise(_point(point) for point in line.split()):
                walls.append(Wall(f"w{len(walls) + 1}", start, end, **flags))
    difficult, cover = _squares(plan.get("difficult", "")), _squares(plan.get("cover", ""))
    ground = [
        Ground(at, "difficult" if at in difficult else "open", int(at in cover)) for at in sorted(difficult | cover)
    ]
    width, height = _point(plan["size"])
    map = BattleMap(width, height, tuple(walls), tuple(ground))
    return ReadyMap(plan["name"], map, _point(plan["party"]), _point(plan["foes"]))


def _point(text: str) -> Square:
    x, y = text.split(",")
    return int(x), int(y)


def _squares(areas: str) -> set[Square]:
    squares = set()
    for area in areas.split():
        corners = [_point(corner) for corner in area.split("-")]
        (left, top), (right, bottom) = corners[0], corners[-1]
        squares |= {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
    return squares
