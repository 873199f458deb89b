"""The GM's part of any card: changing what is on that square, and putting something there."""

from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from campaigns.models import Member
from encounters.features import doors, editing
from places import cards
from places.visit import Visit
from rules.engine.geometry import square_at
from rules.engine.maps import Point, square_name


def placing_card(visit: Visit, member: Member, point: Point) -> SafeString | None:
    square = square_at(point)
    if not (member.is_gm and visit.map.holds(square)):
        return None
    planned = {one.id for one in visit.plan.entrants}
    # A holding's gate is its component's, and isn't in the plan.
    door = doors.door_near(visit.map, point)
    context = {
        "campaign": visit.campaign,
        "id": visit.encounter_id,
        "square": square_name(square),
        "spot": f"x={square[0]}&y={square[1]}",
        "door": door if door and not any(door.id in one.walls for one in visit.plan.fortifications) else None,
        "placed": [(editing.key_of(one), editing.title_of(one)) for one in editing.on_square(visit.plan, square)],
        "residents": [one for one in visit.residents.values() if square in one.squares and one.id in planned],
        "kinds": editing.KINDS,
        "is_taken": any(one.at == square for one in visit.state.party.values()),
    }
    return render("places/cards/placing.html", context)


cards.EXTRAS.append(placing_card)
