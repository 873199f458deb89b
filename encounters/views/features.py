"""Placing, editing, moving and removing what lies on a map. The builder and a place's page share these."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.forms import cleaned
from campaigns.members.access import BOTH, READ, for_gms
from campaigns.models import Member
from campaigns.pictures.before_lock import reencode_before_lock
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from encounters import drafts
from encounters.features import doors, editing, exits
from encounters.features.editing import Placed
from encounters.features.forms import FORMS, PICTURE, DoorForm, NewFeatureForm, SightForm
from encounters.models import Encounter
from encounters.plans import Plan
from encounters.views.builder import edits_plan
from encounters.views.encounters import find_encounter
from play.forms import PointForm
from rules.common.features import Exit
from rules.engine.errors import Illegal
from rules.engine.geometry import square_at
from rules.engine.maps import Point, square_name


def _point(data: Any) -> Point:
    asked = cleaned(PointForm(data))
    return asked["x"], asked["y"]


def _edit(
    request: HttpRequest, member: Member, encounter: Encounter, placed: Placed, old: Placed | None
) -> HttpResponse:
    form, key = FORMS[type(placed)](encounter, placed, sent(request), request.FILES or None), editing.key_of(placed)
    if not form.is_valid():
        context = {
            "title": f"{editing.title_of(placed)} at {square_name(editing.square_of(placed))}",
            "action": reverse("edit-feature", args=[member.campaign_id, encounter.pk, key]) if old else "",
            "key": key if old else "",
            "picture": getattr(placed, "picture", ""),
        }
        return fragment(request, member, "encounters/features/form.html", form=form, encounter=encounter, **context)
    plan = editing.with_placed(encounter.plan, updated := form.updated(), old)
    if isinstance(updated, Exit) and updated.leads_to and form.cleaned_data["way_back"]:
        plan = exits.with_way_back(encounter, plan, updated)
    drafts.save(encounter, plan)
    if request.FILES:
        drafts.delete_unused_pictures(member.campaign)
    return done(request)


@reencode_before_lock("upload", PICTURE)
@for_gms(BOTH)
def new(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """A form for something new, or for what is there of its kind. With `at_once`, it is placed as it comes."""
    encounter, asked = find_encounter(member, id), cleaned(NewFeatureForm(request.GET))
    placed = editing.made(asked["kind"], square_at((asked["x"], asked["y"])))
    if not (plan := encounter.plan).map.holds(editing.square_of(placed)):
        raise Illegal("That is off the map.")
    old = editing.like_on_square(plan, placed)
    if "at_once" not in request.POST:
        # A form that was opened for something new mustn't overwrite what has been put there since.
        old = old if request.method != "POST" else None
        return _edit(request, member, encounter, old or placed, old)
    if not old:
        drafts.save(encounter, editing.with_placed(plan, placed))
    return done(request)


@reencode_before_lock("upload", PICTURE)
@for_gms(BOTH)
def edit(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    placed = editing.find((encounter := find_encounter(member, id)).plan, key)
    return _edit(request, member, encounter, placed, placed)


@edits_plan
def move(request: HttpRequest, member: Member, plan: Plan, key: str) -> Plan:
    placed = editing.find(plan, key)
    return editing.with_placed(plan, editing.moved(placed, square_at(_point(request.POST))), placed)


@edits_plan
def remove(request: HttpRequest, member: Member, plan: Plan, key: str) -> Plan:
    return editing.without(plan, [editing.find(plan, key)])


def _door(request: HttpRequest, member: Member, encounter: Encounter, key: str) -> HttpResponse:
    if not (wall := doors.doors_of((plan := encounter.plan).map).get(key)):
        raise Http404
    form = DoorForm(encounter, plan, wall, sent(request))
    if not form.is_valid():
        title = f"The door between {' and '.join(square_name(at) for at in form.sides.values() if plan.map.holds(at))}"
        action = reverse("edit-door", args=[member.campaign_id, encounter.pk, key])
        title = title if " and " in title else "The door at the edge"
        return fragment(request, member, "encounters/features/form.html", form=form, title=title, action=action)
    drafts.save(encounter, doors.with_settings(plan, wall, form.settings()))
    return done(request)


@for_gms(BOTH)
def door(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    return _door(request, member, find_encounter(member, id), key)


@for_gms(READ)
def at_point(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """The form of what a tap has landed on, or a choice if there are several things."""
    encounter, point = find_encounter(member, id), _point(request.GET)
    # The keyboard's cursor is in the middle of a square, and asks for the door beside it.
    reach = 0.7 if "door" in request.GET else doors.TOUCH
    if wall := doors.door_near((plan := encounter.plan).map, point, reach):
        return _door(request, member, encounter, wall.id)
    found = editing.on_square(plan, square := square_at(point))
    if len(found) == 1:
        return _edit(request, member, encounter, found[0], found[0])
    if not found:
        return done(request)
    listed = [(editing.key_of(one), editing.title_of(one)) for one in found]
    context = {"encounter": encounter, "listed": listed, "square": square_name(square)}
    return fragment(request, member, "encounters/features/choice.html", **context)


@for_gms(BOTH)
def sight(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    encounter = find_encounter(member, id)
    form = SightForm(encounter.plan, sent(request))
    if not form.is_valid():
        return fragment(request, member, "encounters/features/sight.html", form=form)
    drafts.save(encounter, form.applied_to(encounter.plan))
    return done(request)
