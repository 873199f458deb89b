"""The party's coming and going."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.members.access import READ, WRITE, for_gms, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from characters import roster
from characters.models import Character
from characters.own_orders import own_orders
from places import arriving, exits
from places.visit import open_visit
from play.procedures.party_orders import party_orders
from play.procedures.vicinity import vicinity_of
from rules.common.orders import Order


def _offered(character: Character) -> Sequence[Order]:
    system, vicinity = character.campaign.system, vicinity_of(character.campaign, character.piece)
    in_party = own_orders(character)
    in_view = own_orders(character, vicinity.bystanders().values()) if vicinity else in_party
    orders = system.checks.without_checks(system.procedures)
    return [order for order in orders if order in (in_view if order.reaches_residents else in_party)]


@for_players(READ)
def procedures(request: HttpRequest, member: Member) -> HttpResponse:
    """The checks and rests that the party's page and the sheets have, without leaving the map."""
    own = [one for one in roster.living(member.campaign) if one.keeper_id == member.pk]
    context = {
        "own": [(character, _offered(character)) for character in own],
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
