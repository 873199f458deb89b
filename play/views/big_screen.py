"""A read-only view for a TV, by a link that lapses, and that the GM can revoke."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.accounts import links
from campaigns.live.screens import BIG_SCREEN, Screen
from campaigns.members import share_urls
from campaigns.members.access import BOTH, for_gms
from campaigns.models import Member
from campaigns.web.replies import explain


@require_safe
def big_screen(request: HttpRequest, token: str) -> HttpResponse:
    if not (campaign := links.campaign_for_screen(token)):
        return explain(request, "This link no longer works", "The GM can make a new one, under Big screen.", 404)
    regions = Screen(campaign, BIG_SCREEN, set()).regions_for(Member.onlooker(campaign))
    return render(request, "play/big_screen.html", {"campaign": campaign, "regions": regions, "token": token})


@for_gms(BOTH)
def link(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    if request.method == "POST":
        campaign.screen_token = "" if "revoke" in request.POST else links.new_screen_token()
    expires = links.screen_expiry(campaign.screen_token)
    addresses = expires and share_urls.addresses(request, reverse("big-screen", args=[campaign.screen_token]))
    return render(request, "play/big_screen_link.html", {"addresses": addresses, "expires": expires})
