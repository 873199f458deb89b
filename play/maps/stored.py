"""Reading a stored map, once."""

from threading import Lock

import msgspec
from cachetools import LRUCache, cached
from msgspec.structs import replace

from rules.engine.layout import layout_of
from rules.engine.maps import BattleMap

_MOST_PIECES = 150_000
"""Of wall and ground, in all the maps that are kept: about 50 MB."""


@cached(LRUCache(_MOST_PIECES, getsizeof=lambda map: 100 + len(map.walls) + len(map.ground)), lock=Lock())
def read_map(json: str | bytes) -> BattleMap:
    """If an equal map is in use, it has that one's very walls, so that no cache has to compare them again."""
    map = msgspec.json.decode(json, type=BattleMap)
    shared = layout_of(map).map
    return replace(shared, fog=map.fog) if map.fog else shared
