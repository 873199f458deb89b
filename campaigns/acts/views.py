"""The list of a campaign's acts, and the dialog that takes one back."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django_htmx.http import HttpResponseClientRefresh

from campaigns.acts.taking_back import TakeBack
from campaigns.members.access import BOTH, READ, for_members, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, page
from campaigns.web.replies import done

PAGE = 50


@for_members(READ)
def every_act(request: HttpRequest, member: Member) -> HttpResponse:
    acts = member.campaign.acts.listed_for(member).order_by("-pk")
    return page(
        request, member, "campaigns/acts/page.html", shown=Paginator(acts, PAGE).get_page(request.GET.get("page"))
    )


@for_players(BOTH)
def take_back(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    act = get_object_or_404(member.campaign.acts, key=key)
    if not (member.is_gm or act.by_id == member.pk):
        raise PermissionDenied("Players can take back only what they did themselves.")
    offer = TakeBack(member, act)
    if request.method != "POST" or offer.obstacle or request.POST.get("terms", "") != offer.terms:
        return fragment(request, member, "campaigns/acts/take_back.html", offer=offer, reloads="reload" in request.GET)
    offer.carry_out()
    offer.announce()
    # For a page that no socket keeps up to date.
    return HttpResponseClientRefresh() if "reload" in request.GET else done(request)
