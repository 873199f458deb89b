"""A map as the party remembers it, where the GM has changed it behind their backs."""

from collections.abc import Mapping, Set
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from play.maps.walls import cut
from rules.engine import explored, unseen_edits
from rules.engine.maps import BattleMap, Ground, Wall
from rules.engine.unseen_edits import Notes, key_of

Seen = Mapping[str, dict[str, str]]


def _pieces(wall: Wall) -> list[Wall]:
    return [wall] if wall.door else cut(wall)


def _looks(parts: Set[Wall | Ground], secret_doors: Set[str]) -> dict[str, str]:
    """How each square and each piece of wall looks to players, as a note would have it."""
    looks: list[Wall | Ground] = []
    for part in parts:
        if isinstance(part, Ground):
            looks.append(part)
        elif part.door and part.id not in secret_doors:
            looks.append(replace(part, starts_open=False))
        else:
            kind = (True, True) if part.door else (part.blocks_feet, part.blocks_sight)
            looks += [Wall("", min(one.start, one.end), max(one.start, one.end), *kind) for one in cut(part)]
    return {key_of(one): msgspec.json.encode(one).decode() for one in looks}


def noting_edits(
    seen: Seen, before: BattleMap, after: BattleMap, secret: tuple[Set[str], Set[str]]
) -> dict[str, dict[str, str]]:
    """Each viewer's memory, with what this edit changes on known ground. `secret` is the doors before it and after."""
    old_parts, new_parts = (set[Wall | Ground]((*one.walls, *one.ground)) for one in (before, after))
    turned = secret[0] ^ secret[1]
    same = {one for one in old_parts & new_parts if not (isinstance(one, Wall) and one.id in turned)}
    old, new = _looks(old_parts - same, secret[0]), _looks(new_parts - same, secret[1])
    changed = frozenset(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
    known = unseen_edits.within(explored.ground(explored.pooled(seen.values())), changed) if changed else set()
    noted = {viewer: dict(memory) for viewer, memory in seen.items()}
    for memory in noted.values():
        for key in sorted(known):
            if memory.setdefault(key, old.get(key, "")) == new.get(key, ""):
                del memory[key]
    return noted


@lru_cache(maxsize=8)
def as_remembered(map: BattleMap, notes: Notes, secret_doors: frozenset[str]) -> BattleMap:
    """A secret door that is noted is left out, like any other wall."""
    if not notes:
        return map
    keys = {key for key, _ in notes}
    walls: list[Wall] = []
    for wall in map.walls:
        pieces = cut(wall) if wall.id in secret_doors else _pieces(wall)
        kept = [one for one in pieces if key_of(one) not in keys]
        walls += [wall] if len(kept) == len(pieces) and key_of(wall) not in keys else kept
    parts = [unseen_edits.part_of(*note) for note in sorted(notes)]
    ground = [one for one in map.ground if key_of(one) not in keys]
    return replace(
        map,
        walls=(*walls, *[one for one in parts if isinstance(one, Wall)]),
        ground=(*ground, *[one for one in parts if isinstance(one, Ground) and map.holds(one.at)]),
    )


def remembered_doors(notes: Notes) -> set[str]:
    """The ids of those that have been erased, moved or made secret since they were seen."""
    return {part.id for note in notes if isinstance(part := unseen_edits.part_of(*note), Wall) and part.door}
