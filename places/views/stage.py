"""The party's coming and going."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.members.access import READ, WRITE, for_gms, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from characters import roster
from places import arriving, exits
from places.visit import open_visit
from play.procedures.party_orders import party_orders


@for_players(READ)
def procedures(request: HttpRequest, member: Member) -> HttpResponse:
    """The checks and rests that the party's page and the sheets have, without leaving the map."""
    system = member.campaign.system
    orders = system.checks.without_checks(system.procedures)
    context = {
        "own": [one for one in roster.living(member.campaign) if one.keeper_id == member.pk],
        "on_sheet": [order for order in orders if order.on_sheet],
        "for_party": party_orders(member.campaign) if member.is_gm else [],
    }
    return fragment(request, member, "places/procedures.html", **context)


@for_gms(WRITE)
def go_there(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    arriving.bring_party(member, get_object_or_404(member.campaign.encounters.only("key", "campaign"), pk=id).key)
    return done(request, reverse("stage", args=[member.campaign.pk]))


@for_gms(WRITE)
def take_exit(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    exits.take_exit(member, open_visit(campaign), request.POST.get("exit", ""))
    return done(request, reverse("stage", args=[campaign.pk]))


@for_gms(WRITE)
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    arriving.leave(open_visit(member.campaign))
    return done(request, reverse("stage", args=[member.campaign.pk]))
