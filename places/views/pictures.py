"""The picture of the place that is on the stage, as far as it has been seen."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.accounts import links
from campaigns.members.access import READ, for_members
from campaigns.models import Member
from places.map_regions import seen_by
from places.visit import current_visit
from play.views.maps import part_response


def _part(request: HttpRequest, member: Member) -> HttpResponse:
    if not (visit := current_visit(member.campaign)):
        raise Http404
    return part_response(request, member.campaign, visit.plan.backdrop, seen_by(visit, member).known)


@for_members(READ)
def for_players(request: HttpRequest, member: Member) -> HttpResponse:
    return _part(request, member)


@require_safe
def for_big_screen(request: HttpRequest, token: str) -> HttpResponse:
    if not (campaign := links.campaign_for_screen(token)):
        raise Http404
    return _part(request, Member.onlooker(campaign))
