"""Who an ability falls on, and the squares of its area."""

from collections.abc import Collection, Iterator
from itertools import islice, product
from math import hypot
from typing import Any, NamedTuple

from rules.common.abilities.model import Ability
from rules.common.abilities.system_abilities import abilities_of
from rules.common.battlefield import FEET, Battlefield
from rules.common.combat import Combatant
from rules.common.refereeing.referee import referee_of
from rules.engine.geometry import HEADINGS, squares_apart
from rules.engine.maps import Square

NEAREST_AIMED_BESIDE = 12
"""An area can be aimed at anyone, and at the squares around only so many."""
MOST_AIMS, MOST_AIMS_IF_VAST = 120, 12
VAST = 60
"""In feet. Each way to aim an area lists its squares."""


class Aim(NamedTuple):
    """One way to use an ability, and those whom its user can see that it would fall on."""

    target: str
    square: Square | None
    caught: list[Combatant]


def has_area(board: Battlefield[Any], ability: Ability) -> bool:
    """In a game without squares, an area is the enemies within its reach."""
    return ability.on == "area" and referee_of(board).uses_squares


def is_around_user(ability: Ability) -> bool:
    return ability.shape == "burst" and not ability.range


def _nearest(fighter: Combatant, square: Square) -> Square:
    return min(fighter.squares, key=lambda own: hypot(own[0] - square[0], own[1] - square[1]))


def _covers(board: Battlefield[Any], user: Combatant, ability: Ability, aim: Square, square: Square) -> bool:
    length = max(1, ability.size // FEET)
    if ability.shape == "burst":
        centre = _nearest(user, square) if is_around_user(ability) else aim
        return squares_apart(centre, square) <= length and board.grid.sight[centre, square]
    start = _nearest(user, aim)
    ahead_x, ahead_y, x, y = aim[0] - start[0], aim[1] - start[1], square[0] - start[0], square[1] - start[1]
    along, across = ahead_x * x + ahead_y * y, abs(ahead_x * y - ahead_y * x)
    # A cone spreads over a right angle, and a line is one square wide.
    is_inside = across <= along if ability.shape == "cone" else 2 * across <= hypot(ahead_x, ahead_y)
    return along > 0 and is_inside and squares_apart(start, square) <= length and board.grid.sight[start, square]


def area_squares(board: Battlefield[Any], user: Combatant, ability: Ability, aim: Square) -> list[Square]:
    """Those that the user can see, so that showing them gives nothing away."""
    x, y = aim if ability.shape == "burst" and ability.range else user.at
    far, map = max(1, ability.size // FEET) + user.size, board.grid.map
    near = product(
        range(max(0, x - far), min(map.width, x + far + 1)), range(max(0, y - far), min(map.height, y + far + 1))
    )
    return [
        one
        for one in near
        if _covers(board, user, ability, aim, one) and any(board.grid.sight[own, one] for own in user.squares)
    ]


def _is_caught(board: Battlefield[Any], user: Combatant, ability: Ability, aim: Square, other: Combatant) -> bool:
    if other is user and not (ability.shape == "burst" and ability.range):
        return False
    return any(_covers(board, user, ability, aim, square) for square in other.squares)


def _present(board: Battlefield[Any]) -> list[Combatant]:
    return [one for one in board.fighters.values() if not (one.is_dead or one.has_fled)]


def targets_of(
    board: Battlefield[Any],
    user: Combatant,
    ability: Ability,
    other: Combatant | None,
    square: Square | None = None,
    besides: Collection[str] = (),
) -> list[Combatant]:
    """`other` is whoever was chosen, or the other party to a trigger. An area spares nobody.

    `besides` are ids that the caller has no need of, so that no distance to them is measured.
    """
    rules = abilities_of(board)
    if ability.on == "self":
        return [user]
    if ability.on == "target":
        is_near = other and (not ability.range or rules.is_within(board, user, other, ability.range))
        return [other] if other and is_near else []
    if has_area(board, ability):
        aim = square or (other.at if other and other is not user else _ahead(user))
        return [one for one in _present(board) if one.id not in besides and _is_caught(board, user, ability, aim, one)]
    feet = ability.range + (ability.size if ability.on == "area" else 0)
    others = [one for id, one in board.fighters.items() if id not in besides and one is not user]
    if ability.on == "allies":
        side = [one for one in others if one.side == user.side and not (one.is_dead or one.has_fled)]
    else:
        side = [one for one in others if one.side != user.side and one.is_up]
    return [one for one in side if not board.is_a_fight or rules.is_within(board, user, one, feet)]


def _ahead(fighter: Combatant) -> Square:
    across, down = HEADINGS[fighter.facing]
    return fighter.at[0] + across * fighter.size, fighter.at[1] + down * fighter.size


def can_aim_at(board: Battlefield[Any], user: Combatant, ability: Ability, square: Square) -> bool:
    if ability.shape != "burst":
        return square not in user.squares
    start, map = _nearest(user, square), board.grid.map
    is_on_map = 0 <= square[0] < map.width and 0 <= square[1] < map.height
    return is_on_map and squares_apart(start, square) * FEET <= ability.range and board.grid.sight[start, square]


def aims(board: Battlefield[Any], user: Combatant, ability: Ability) -> Iterator[Aim]:
    """The ways to use an action. Of the squares that would catch the same people, only the first is given."""
    seen = [one for one in board.seen_by(user) if not one.is_dead]
    if ability.on == "target":
        rules = abilities_of(board)
        for one in seen:
            if not board.is_a_fight or rules.is_within(board, user, one, ability.range):
                yield Aim(one.id, None, [one])
    elif has_area(board, ability) and not is_around_user(ability):
        yield from islice(
            _area_aims(board, user, ability, seen), MOST_AIMS_IF_VAST if ability.size > VAST else MOST_AIMS
        )
    else:
        known = {one.id for one in (user, *seen)}
        if caught := [one for one in targets_of(board, user, ability, None) if one.id in known]:
            yield Aim("", None, caught)


def _area_aims(board: Battlefield[Any], user: Combatant, ability: Ability, seen: list[Combatant]) -> Iterator[Aim]:
    reach = (ability.size + (ability.range if ability.shape == "burst" else 0)) // FEET + 1
    near = [one for one in seen if squares_apart(user.at, one.at) < reach + user.size + one.size]
    by_distance = sorted(near, key=lambda one: (one.side == user.side, squares_apart(user.at, one.at)))
    step = max(1, ability.size // FEET) if ability.shape == "burst" else 1
    beside = [
        (one.at[0] + x * far, one.at[1] + y * far)
        for far in sorted({1, step})
        for one in by_distance[:NEAREST_AIMED_BESIDE]
        for x, y in HEADINGS.values()
    ]
    found = {frozenset[str]()}
    for square in dict.fromkeys([*[one.at for one in by_distance], *beside]):
        if can_aim_at(board, user, ability, square):
            caught = [one for one in near if _is_caught(board, user, ability, square, one)]
            if (ids := frozenset(one.id for one in caught)) not in found:
                found.add(ids)
                yield Aim("", square, caught)
