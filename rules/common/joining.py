"""Who, of those waiting elsewhere on the map, sees or hears a fight."""

from collections.abc import Collection, Iterable, Sequence
from math import dist
from typing import Any

from rules.common.battlefield import OTHER_SIDE, Battlefield
from rules.common.combat import Combatant
from rules.common.setup import WAITING, Entrant
from rules.engine.footprints import nearest_squares
from rules.engine.grid import Grid, grid_of
from rules.engine.sight import SIGHT_RANGE


def with_their_groups(ids: Collection[str], entrants: Iterable[Entrant]) -> list[Entrant]:
    """Those of the entrants who are named, or who are waiting in a group with one who is."""
    entrants = list(entrants)
    groups = {one.group for one in entrants if one.id in ids and one.group and one.wave == WAITING}
    return [one for one in entrants if one.id in ids or (one.wave == WAITING and one.group in groups)]


def spots(board: Battlefield[Any], one: Combatant | Entrant, other: Combatant | Entrant) -> bool:
    """Whether one would notice the other, as they would while the party explores."""
    ends = (
        (one.at, other.at) if one.size == 1 == other.size else nearest_squares(one.at, one.size, other.at, other.size)
    )
    return dist(*ends) <= SIGHT_RANGE and board.can_see(one, other)


def watchers(board: Battlefield[Any]) -> list[str]:
    """Those waiting who can see an enemy."""
    return [
        one.id
        for one in board.reserves
        if one.wave == WAITING
        and any(spots(board, one, enemy) for enemy in board.up_on(OTHER_SIDE[one.side]) if not enemy.hiding)
    ]


def _can_squeeze_to(grid: Grid, one: Entrant, party: Sequence[Combatant]) -> bool:
    room = grid.for_size[one.size]
    return one.size == 1 or any(one.at in room.distances_beside[hero.at, hero.size] for hero in party)


def listeners(board: Battlefield[Any]) -> list[str]:
    """Those waiting who are within earshot of the party. Someone in hiding isn't drawn out by noise."""
    waiting = [one for one in board.reserves if one.wave == WAITING and not one.hidden]
    # Only the party's squares count, or one foe who came running would rouse each room on the way.
    noisy = [square for one in board.up_on("party") for square in one.squares] if waiting else []
    heard = [one for one in waiting if any(not board.grid.earshot[ear].isdisjoint(noisy) for ear in one.squares)]
    if heard and (board.obstacles.doors or any(one.size > 1 for one in heard)):
        # Shut in, they could never come, and the fight could never end.
        grid = grid_of(board.grid.map, frozenset(board.grid.doors).difference(board.obstacles.doors))
        heard = [
            one
            for one in heard
            if one.at in grid.distances[noisy[0]] and _can_squeeze_to(grid, one, board.up_on("party"))
        ]
    return [one.id for one in heard]
