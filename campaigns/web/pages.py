"""Rendering a campaign's pages and fragments."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaigns.live.room import members_here
from campaigns.live.screens import Screen
from campaigns.models import Member
from campaigns.web.replies import status_of


def page(request: HttpRequest, member: Member, template: str, screen: str = "page", /, **context: Any) -> HttpResponse:
    """A whole page of a campaign, with the regions that its socket will keep up to date.

    An `open_tab` in the context is the tab of the bar that starts open beside it, where there is room.
    """
    campaign = member.campaign
    here = members_here(campaign.pk) | {(member.watched_by or member).pk}
    regions = Screen(campaign, screen, here).regions_for(member)
    if open_tab := context.get("open_tab"):
        regions |= Screen(campaign, open_tab, here, is_pane=True).regions_for(member)
    return fragment(request, member, template, screen=screen, regions=regions, **context)


def fragment(request: HttpRequest, member: Member, template: str, **context: Any) -> HttpResponse:
    return render(
        request, template, {"campaign": member.campaign, "member": member, **context}, status=status_of(request)
    )


def sent(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a form whose boxes were all left unticked."""
    return request.POST if request.method == "POST" else None
