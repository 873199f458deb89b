"""Opening and shutting the doors of a place."""

from itertools import product
from math import floor

from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from campaigns.models import Member
from places import cards, painted_fog, walking
from places.obstacles import change_door, door_settings
from places.seeing import sight_of
from places.visit import Visit
from play.maps.walls import distance_to
from rules.common.deeds import squares_beside_door
from rules.engine.errors import Illegal, Stale
from rules.engine.maps import Point, Square
from rules.engine.unseen_edits import key_of

TAP_REACH = 0.33
"""In squares, from the door's line. The middle of a square is for walking to."""


def is_fastened(visit: Visit, id: str) -> bool:
    return bool(door_settings(visit, id).fastening)


def squares_beside(visit: Visit, id: str) -> list[Square]:
    return squares_beside_door(visit.grid, id)


def is_known(visit: Visit, member: Member, id: str) -> bool:
    if id not in visit.grid.doors:
        return False
    if member.is_gm:
        return True
    sight = sight_of(visit, member)
    is_new = key_of(visit.grid.doors[id]) in dict(sight.unseen_edits)
    return not (is_new or door_settings(visit, id).is_secret) and any(map(sight.knows, squares_beside(visit, id)))


def door_at(visit: Visit, member: Member, point: Point) -> str | None:
    """The id of the door that this member has tapped."""
    (x, y), index = map(floor, point), visit.grid.layout.door_index
    around = [door for cell in product(range(x - 1, x + 1), range(y - 1, y + 1)) for door in index.in_cell(cell)]
    apart = {door.id: distance_to(point, door) for door in around}
    near = sorted([id for id in apart if apart[id] <= TAP_REACH], key=apart.__getitem__)
    return next((id for id in near if is_known(visit, member, id)), None)


def set_open(visit: Visit, id: str, is_open: bool) -> None:
    """A door that has stood open is neither secret nor fastened any more."""
    if visit.door(id).is_open != is_open:
        change_door(visit, id, is_open=is_open, fastening="", is_found=True)
        painted_fog.draw_back(visit, visit.state.party)


def go_to_door(visit: Visit, member: Member, piece: str, id: str, is_open: bool) -> bool:
    """Walk up to a door and open or shut it. False if they are at it, and it is fastened."""
    if not is_known(visit, member, id):
        raise Stale("There is no such door.")
    act = visit.campaign.act
    if member.is_gm and piece not in visit.characters:
        act.suggest("A door opens" if is_open else "A door shuts", secret=True)
    elif not walking.approach(visit, member, piece, squares_beside(visit, id)):
        return True
    elif is_fastened(visit, id):
        return False
    else:
        act.entitle(f"{visit.characters[piece].name} {'opens' if is_open else 'shuts'} a door")
    act.keep_out_of_lists()
    act.leave_to_the_gm()
    set_open(visit, id, is_open)
    return True


def use_door(visit: Visit, member: Member, piece: str, id: str, is_open: bool) -> None:
    if not go_to_door(visit, member, piece, id, is_open):
        raise Illegal("The door won't open.")


def door_card(visit: Visit, member: Member, point: Point) -> SafeString | None:
    if (id := door_at(visit, member, point)) and member.can_play and not is_fastened(visit, id):
        context = {"id": id, "door": visit.door(id), "is_secret": door_settings(visit, id).is_secret}
        return render("places/cards/door.html", {"campaign": visit.campaign, "member": member, **context})
    return None


cards.MAKERS.append(door_card)
