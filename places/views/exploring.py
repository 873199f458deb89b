"""Walking, and tapping on things."""

from math import floor

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.forms import cleaned
from campaigns.members.access import READ, WRITE, for_members, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from places import walking
from places.cards import card_at
from places.visit import open_visit
from play.forms import PointForm


@for_players(WRITE)
def walk(request: HttpRequest, member: Member) -> HttpResponse:
    visit, goal = open_visit(member.campaign), cleaned(PointForm(request.POST))
    character = visit.characters.get(request.POST.get("piece", ""))
    if not (character and character.is_editable_by(member)):
        raise PermissionDenied("Players can move only their own characters.")
    walking.walk(visit, character.piece, (floor(goal["x"]), floor(goal["y"])))
    return done(request)


@for_members(READ)
def card(request: HttpRequest, member: Member) -> HttpResponse:
    visit, point = open_visit(member.campaign), cleaned(PointForm(request.GET))
    return fragment(request, member, "places/card.html", parts=card_at(visit, member, (point["x"], point["y"])))
