"""Changes to who is in a plan. Each gives a new plan."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import chain, count, cycle, islice

from django.http import Http404
from msgspec.structs import replace

from encounters.plans import MAX_ENTRANTS, Placement, Plan, free_square_near
from encounters.reachability import is_walled_through
from play.fights.foes import new_id, with_number
from rules.common.placement import check_fit
from rules.common.setup import ON_CALL, Entrant
from rules.common.spacing import squares_of
from rules.engine.errors import Illegal
from rules.engine.footprints import footprint
from rules.engine.geometry import Direction
from rules.engine.grid import grid_of
from rules.engine.maps import Square, fogged, square_name


def kind_of(entrant: Entrant) -> str:
    """An entrant's name without its number.

    In a plan that records no kinds, every number at the end of a name is a copy's.
    """
    return entrant.kind or re.sub(r" \d+$", "", entrant.name)


def find(plan: Plan, id: str) -> Entrant:
    for entrant in plan.entrants:
        if entrant.id == id:
            return entrant
    raise Http404


def _by_kind(entrants: Iterable[Entrant]) -> dict[str, list[Entrant]]:
    kinds: dict[str, list[Entrant]] = defaultdict(list)
    for entrant in entrants:
        kinds[kind_of(entrant)].append(entrant)
    return kinds


def _numbered(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """The entrants, with numbers on the names that they share.

    Those that players see first get the first numbers, and one alone gets none, so that no number hints at more.
    """
    kinds, renamed = _by_kind(entrants), {}
    used = set(kinds)
    for kind, alike in kinds.items():
        seen = sum(not (entrant.hidden or entrant.wave or entrant.alias) for entrant in alike)
        numbered = (name for number in count(1 if seen > 1 else 2) if (name := with_number(kind, number)) not in used)
        names = numbered if seen > 1 else chain([kind], numbered)
        for entrant in sorted(alike, key=lambda one: (bool(one.alias), one.hidden, one.wave % 100)):
            renamed[entrant.id] = replace(entrant, name=next(names), kind=kind)
            used.add(renamed[entrant.id].name)
    return tuple(renamed[entrant.id] for entrant in entrants)


def numbered_for_players(entrants: Sequence[Entrant], unseen: Container[str]) -> tuple[Entrant, ...]:
    """The entrants renumbered so that the unseen get the last numbers, as the hidden do."""
    named = _numbered([replace(one, hidden=one.hidden or one.id in unseen) for one in entrants])
    return tuple(replace(one, name=twin.name) for one, twin in zip(entrants, named, strict=True))


def numbered_for_fog(plan: Plan) -> Plan:
    fog = fogged(plan.map.fog)
    unseen = {one.id for one in plan.entrants if one.side == "foes" and fog.issuperset(one.squares)}
    return replace(plan, entrants=numbered_for_players(plan.entrants, unseen))


def with_added(plan: Plan, newcomers: Iterable[Entrant], near: Square | None = None) -> Plan:
    entrants = list(plan.entrants)
    taken = squares_of(entrants) | {place.at for place in plan.places.values()}
    for newcomer in newcomers:
        if len(entrants) >= MAX_ENTRANTS:
            raise Illegal(f"An encounter can have at most {MAX_ENTRANTS} foes and allies.")
        place = plan.gathered(newcomer.side, taken, newcomer.size)
        if near:
            place = replace(place, at=free_square_near(plan.map, near, taken, newcomer.size))
        taken.update(footprint(place.at, newcomer.size))
        # A unit has one leader, however many captains are in it.
        is_led = any(
            "leader" in other.traits and (other.side, other.unit) == (newcomer.side, newcomer.unit)
            for other in entrants
        )
        traits = tuple(trait for trait in newcomer.traits if not (trait == "leader" and is_led))
        entrants.append(replace(newcomer, id=new_id(entrants), at=place.at, facing=place.facing, traits=traits))
    return replace(plan, entrants=_numbered(entrants))


def without(plan: Plan, ids: Container[str]) -> Plan:
    return replace(plan, entrants=_numbered([entrant for entrant in plan.entrants if entrant.id not in ids]))


def with_updated(plan: Plan, entrant: Entrant) -> Plan:
    if entrant.name != find(plan, entrant.id).name:
        entrant = replace(entrant, kind=entrant.name)
    if entrant.size > find(plan, entrant.id).size:
        taken = squares_of(one for one in plan.entrants if one.id != entrant.id)
        taken.update(place.at for place in plan.places.values())
        entrant = replace(entrant, at=free_square_near(plan.map, entrant.at, taken, entrant.size))
    # Players always see their own side.
    entrant = replace(entrant, hidden=entrant.hidden and entrant.side == "foes")
    return replace(plan, entrants=_numbered([entrant if one.id == entrant.id else one for one in plan.entrants]))


def tunable(plan: Plan) -> dict[str, list[Entrant]]:
    """The foes that a forecast counts, by kind."""
    return _by_kind(one for one in plan.entrants if one.side == "foes" and one.wave != ON_CALL)


def with_foe_count(plan: Plan, kinds: Sequence[str], total: int) -> Plan:
    """The plan with this many of these kinds of foe in all, in the mix that it has now."""
    chosen = [alike for kind, alike in tunable(plan).items() if kind in kinds]
    # Each kind is spread evenly along the list, so that any first part of it has the mix of the whole.
    spread = [((place + 0.5) / len(alike), one) for alike in chosen for place, one in enumerate(alike)]
    present = [one for _, one in sorted(spread, key=lambda pair: pair[0])]
    if total <= len(present):
        return without(plan, {entrant.id for entrant in present[total:]})
    return with_added(plan, islice(cycle(present), total - len(present)))


def with_placed(plan: Plan, everyone: Sequence[Entrant], id: str, at: Square | None, facing: Direction | None) -> Plan:
    """The plan with one token moved or turned.

    `everyone` includes the party, whose places are all fixed once any token is moved.
    """
    mover = next((entrant for entrant in everyone if entrant.id == id), None)
    if mover is None:
        raise Http404
    at, facing = at or mover.at, facing or mover.facing
    if not plan.map.holds(at):
        raise Illegal("That is off the map.")
    if clash := squares_of(other for other in everyone if other is not mover).intersection(footprint(at, mover.size)):
        raise Illegal(f"{square_name(min(clash))} is taken.")
    if at != mover.at and mover.size > 1:
        check_fit(grid_of(plan.map), mover.name, at, mover.size)
    if at != mover.at and is_walled_through(plan.map, at):
        raise Illegal(f"A wall runs through {square_name(at)}.")
    plan = plan.pinned(everyone)
    if id in plan.places:
        return replace(plan, places=plan.places | {id: Placement(at, facing)})
    return with_updated(plan, replace(mover, at=at, facing=facing))


def summary_of_foes(plan: Plan) -> str:
    return roll_call(plan.entrants)


def roll_call(entrants: Iterable[Entrant]) -> str:
    kinds = Counter(map(kind_of, entrants))
    return ", ".join(f"{count} × {kind}" if count > 1 else kind for kind, count in kinds.items())
