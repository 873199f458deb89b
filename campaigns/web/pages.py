"""Rendering a campaign's pages and fragments."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaigns.live.room import members_here
from campaigns.live.screens import Screen
from campaigns.models import Member
from campaigns.web.replies import status_of


def page(request: HttpRequest, member: Member, template: str, screen: str = "page", /, **context: Any) -> HttpResponse:
    """A whole page of a campaign, with the regions that its socket will keep up to date."""
    campaign = member.campaign
    regions = Screen(campaign, screen, members_here(campaign.pk) | {(member.watched_by or member).pk}).regions_for(
        member
    )
    return fragment(request, member, template, screen=screen, regions=regions, **context)


def fragment(request: HttpRequest, member: Member, template: str, **context: Any) -> HttpResponse:
    return render(
        request, template, {"campaign": member.campaign, "member": member, **context}, status=status_of(request)
    )


def sent(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds a form whose boxes were all left unticked."""
    return request.POST if request.method == "POST" else None
