"""The party's sight in a place's fight: the ground that it knows, and the foes that it has in view."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec import Struct

from play.maps.lookout import Lookout, Sight
from rules.common.battlefield import Battlefield
from rules.common.combat import Combatant
from rules.common.copying import copied
from rules.common.hiding import INTO_VIEW
from rules.common.spacing import has_line
from rules.engine import explored, fog
from rules.engine.events import Event, Line
from rules.engine.lights import Lighting
from rules.engine.maps import Fog, Square
from rules.engine.sight import Eye


class SightState(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    own_sight: bool = False
    seen: dict[str, dict[str, str]] = {}
    """The ground that is remembered, as a place keeps it."""
    exposed: dict[str, Square] = {}
    """Foes who have given themselves away in the dark. Each is shown until it leaves that square."""


def party_of(board: Battlefield[Any]) -> list[Combatant]:
    """Those who can see. The dead can't, just as while exploring."""
    return [one for one in board.fighters.values() if one.side == "party" and not (one.has_fled or one.is_dead)]


def lookout_of(board: Battlefield[Any], state: SightState, characters: Collection[str]) -> Lookout:
    lighting = Lighting(True, tuple(board.lights)) if board.lighting.is_dark else board.lighting
    eyes = {one.id: Eye(one.at, one.has_night_eyes, one.size) for one in party_of(board)}
    return Lookout(board.grid, lighting, eyes, [id for id in eyes if id in characters], state.seen, state.own_sight)


def known_ground(lookout: Lookout) -> dict[str, Fog]:
    map = lookout.grid.map
    return {one: fog.with_fog(map, explored.ground(lookout.memory(one)).squares).fog for one in lookout.viewers}


def as_seen(board: Battlefield[Any], state: SightState, sight: Sight) -> Battlefield[Any]:
    """Where each has their own sight: a copy in which the foes that only others can see are hidden too."""
    board = copied(board)
    for foe in board.fighters.values():
        if foe.side == "foes" and not (foe.hiding or foe.id in state.exposed):
            foe.hiding = "" if any(map(sight.sees if foe.is_up else sight.knows, foe.squares)) else "unseen"
    return board


class Moment(NamedTuple):
    """How things stood before a step."""

    told: int
    lookout: Lookout | None
    shown: dict[str, Square]
    hidden: dict[str, Square]


def _line(text: str, foe: Combatant, tone: str) -> Event:
    line = Line(text.format(who=foe.name), tone=tone)
    return Event(line, line, frozenset([foe.id]))


def follow(
    board: Battlefield[Any], events: list[Event], state: SightState, lookout: Lookout, before: Moment, may_hide: bool
) -> SightState:
    """Hide and show the foes, keep from players what the step told of those now hidden, and remember the ground."""
    view, party, exposed = lookout.view(), party_of(board), {}
    for foe in board.fighters.values():
        if foe.side != "foes" or foe.is_lurking:
            continue
        if any(map(view.sees, foe.squares)) or any(board.can_touch(one, foe) for one in party):
            if foe.hiding and not foe.has_fled:
                foe.hiding = ""
                events.append(_line(INTO_VIEW, foe, "grave" if foe.is_up else ""))
        elif foe.hiding or (foe.id in before.shown and not foe.is_up):
            continue
        elif (foe.id in before.hidden or state.exposed.get(foe.id) == foe.at) and any(
            has_line(board.grid, one, foe) for one in party
        ):
            exposed[foe.id] = foe.at
        elif may_hide or foe.id not in before.hidden:
            foe.hiding = "unseen"
            if before.shown.get(foe.id) != foe.at:
                events[before.told :] = [event.hiding(foe.id) for event in events[before.told :]]
            if foe.id in before.shown:
                events.append(_line("{who} is out of sight.", foe, "quiet"))
    seen = state.seen if lookout == before.lookout else lookout.remembered()
    if seen != state.seen or not board.known_ground:
        board.known_ground = known_ground(lookout._replace(seen=seen))
    return SightState(state.own_sight, seen, exposed)
