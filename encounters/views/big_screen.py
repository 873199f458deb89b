"""A read-only view for a TV, by a link that the GM can revoke."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import sharing
from campaigns.access import BOTH, for_gms
from campaigns.live.screens import BIG_SCREEN, Screen
from campaigns.models import Campaign, Member
from campaigns.models.campaign import new_token


@require_safe
def big_screen(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, screen_token=token)
    regions = Screen(campaign, BIG_SCREEN, set()).regions_for(Member.onlooker(campaign))
    return render(request, "encounters/big_screen.html", {"campaign": campaign, "regions": regions, "token": token})


@for_gms(BOTH)
def link(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    if request.method == "POST":
        campaign.screen_token = "" if "revoke" in request.POST else new_token()
    path = campaign.screen_token and reverse("big-screen", args=[campaign.screen_token])
    return render(request, "encounters/big_screen_link.html", {"addresses": path and sharing.addresses(request, path)})
