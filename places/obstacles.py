"""A place's doors and features as they now are, and the same in the form that a fight takes and gives back."""

from typing import Any

from msgspec.structs import replace

from places.state import FeatureState, PlaceState
from places.visit import Visit
from play.procedures import procedures
from rules.common.obstacles import DoorSettings, Obstacles, Trap
from rules.common.spacing import lies_across
from rules.engine.errors import Illegal

_UNTOUCHED, _PLAIN = FeatureState(), DoorSettings()


def door_settings(visit: Visit, id: str) -> DoorSettings:
    """A door that the plan leaves open is neither fastened nor secret, and nor is any other while it is open."""
    planned, now = visit.plan.doors.get(id, _PLAIN), visit.door(id)
    starts_open = visit.grid.doors[id].starts_open
    fastening = now.fastening if now.fastening is not None else "" if starts_open else planned.fastening
    is_secret = planned.is_secret and not (now.is_found or now.is_open or starts_open)
    return replace(planned, fastening="" if now.is_open else fastening, is_secret=is_secret)


def feature_state(visit: Visit, id: str) -> FeatureState:
    return visit.state.features.get(id, _UNTOUCHED)


def obstacles_of(visit: Visit) -> Obstacles:
    def work_out() -> Obstacles:
        ids = sorted((visit.plan.doors.keys() | visit.state.doors.keys()) & visit.grid.doors.keys())
        traps = [one for one in visit.plan.features if isinstance(one, Trap)]
        traps = [trap for trap in traps if not feature_state(visit, trap.id).is_spent]
        found = [trap.id for trap in traps if feature_state(visit, trap.id).is_found]
        return Obstacles.of([(id, door_settings(visit, id)) for id in ids], traps, found)

    source = visit.plan, visit.state.doors, visit.state.features
    return visit.campaign.memory.latest(("obstacles", visit.key), source, work_out)


def with_obstacles(visit: Visit, state: PlaceState, after: Obstacles) -> PlaceState:
    """The state with what a fight has opened, found or sprung. The fight says for itself which doors stand open."""
    doors, features = dict(state.doors), dict(state.features)
    for id in after.opened:
        if id in visit.grid.doors:
            doors[id] = replace(doors.get(id) or visit.door(id), fastening="", is_found=True)
    for id in sorted((obstacles_of(visit).secret_doors & after.doors.keys()) - after.secret_doors):
        doors[id] = replace(doors.get(id) or visit.door(id), is_found=True)
    for trap in obstacles_of(visit).traps:
        now, is_spent = features.get(trap.id, _UNTOUCHED), trap.id in after.spent
        if is_spent or trap.id in after.found:
            features[trap.id] = replace(now, is_found=trap.can_be_found, is_spent=is_spent)
    return replace(state, doors=doors, features=features)


def waiting_on(visit: Visit, trap: Trap) -> list[str]:
    """Those on a trigger whom the GM has neither answered nor moved."""
    party = visit.state.party
    waiting = feature_state(visit, trap.id).waiting
    return [piece for piece in waiting if piece in visit.characters and party[piece].at == trap.at]


def is_caught(visit: Visit, piece: str) -> bool:
    """Whether they have stepped on a trap, and what comes of it is still open."""
    if not visit.state.features:
        return False
    if any(piece in waiting_on(visit, trap) for trap in obstacles_of(visit).traps):
        return True
    return any(one.procedure.sequel.get("caught") == piece for one in procedures.waiting(visit.campaign))


def change_door(visit: Visit, id: str, **changes: Any) -> None:
    if changes.get("is_open") is False and lies_across(visit.grid, id, visit.standing.values()):
        raise Illegal("Someone is in the doorway.")
    visit.save(replace(visit.state, doors=visit.state.doors | {id: replace(visit.door(id), **changes)}))


def change_feature(visit: Visit, id: str, **changes: Any) -> None:
    changed = replace(feature_state(visit, id), **changes)
    visit.save(replace(visit.state, features=visit.state.features | {id: changed}))
