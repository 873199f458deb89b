"""The GM's list of encounters."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import READ, WRITE, for_gms
from campaigns.models import Member
from campaigns.pages import page
from campaigns.replies import done
from encounters.fights import start_fight


@for_gms(READ)
def encounters(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    return page(
        request, member, "encounters/list.html", encounters=campaign.encounters.all(), fights=campaign.fights.all()[:30]
    )


@for_gms(WRITE)
def start(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    return done(request, start_fight(member, get_object_or_404(member.campaign.encounters, pk=id)).get_absolute_url())
