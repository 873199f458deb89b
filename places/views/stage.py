"""The stage's page, and bringing the party to a place."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaigns.members.access import READ, WRITE, for_gms, for_members
from campaigns.models import Member
from campaigns.web.pages import page
from campaigns.web.replies import done
from places.arriving import bring_party
from places.visit import current_visit


@for_members(READ)
def stage(request: HttpRequest, member: Member) -> HttpResponse:
    if not (visit := current_visit(member.campaign)):
        return redirect(member.campaign)
    return page(request, member, "places/place.html", "place", visit=visit)


@for_gms(WRITE)
def go_there(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    bring_party(member, get_object_or_404(member.campaign.encounters.only("key", "campaign"), pk=id).key)
    return done(request, reverse("stage", args=[member.campaign.pk]))
