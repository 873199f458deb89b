"""What a walker, or whoever taps the map, knows of a place."""

from collections.abc import Callable

from campaigns.models import Member
from places.state import PlaceState
from places.visit import Visit
from rules.common.setup import Entrant
from rules.engine.maps import Square


def known_to(visit: Visit, piece: str) -> Callable[[Square], bool]:
    return visit.map.holds


def known_by(visit: Visit, member: Member) -> Callable[[Square], bool]:
    return visit.map.holds


def sees_resident(visit: Visit, piece: str, one: Entrant) -> bool:
    return not one.hidden and visit.grid.sight[visit.state.party[piece].at, one.at]


def is_shown_resident(visit: Visit, member: Member, one: Entrant) -> bool:
    return member.is_gm


def is_shown_character(visit: Visit, member: Member, piece: str) -> bool:
    return True


def save_walk(visit: Visit, state: PlaceState, paths: dict[str, list[Square]]) -> None:
    visit.save(state)
