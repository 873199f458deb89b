"""Starting and ceasing to sneak."""

from django.http import HttpRequest, HttpResponse

from campaigns.members.access import WRITE, for_players
from campaigns.models import Member
from campaigns.web.replies import done
from places import sneaking, walkers
from places.visit import open_visit


@for_players(WRITE)
def sneak(request: HttpRequest, member: Member) -> HttpResponse:
    """With no piece named, it is all of a player's own, or for the GM the whole party."""
    visit, is_sneaking = open_visit(member.campaign), "on" in request.POST
    if piece := request.POST.get("piece"):
        characters = [walkers.movable(visit, member, piece)]
    else:
        everyone = visit.characters.values() if member.is_gm else walkers.own_characters(visit, member)
        characters = [one for one in everyone if walkers.can_walk(one) or not is_sneaking]
    sneaking.set_sneaking(visit, characters, is_sneaking)
    return done(request)
