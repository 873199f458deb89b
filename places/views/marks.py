"""Pointing at a place's map, and drawing on it."""

from django.http import HttpRequest, HttpResponse

from campaigns.members.access import WRITE, for_players
from campaigns.models import Member
from places.visit import open_visit
from play.maps.marks import Surface
from play.views.marks import mark


@for_players(WRITE)
def mark_place(request: HttpRequest, member: Member) -> HttpResponse:
    return mark(request, member, Surface(open_visit(member.campaign).encounter_id))
