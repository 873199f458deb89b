"""The page on which a GM takes the starter entries that their catalogue lacks."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.members.access import BOTH, for_gms
from campaigns.models import Member
from campaigns.web.pages import page
from campaigns.web.replies import done
from characters import starter_offers


@for_gms(BOTH)
def offer(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    if request.method == "POST":
        starter_offers.answer(member, () if "decline" in request.POST else request.POST.getlist("take"))
        return done(request, reverse("catalogue", args=[campaign.pk]))
    offered = starter_offers.offer_for(campaign)
    groups = [
        (f"{word} {kind.plural[0].lower()}{kind.plural[1:]}" if kind.noun.islower() else f"{word} {kind.plural}", found)
        for word, entries in (("New", offered.new), ("Revised", offered.revised))
        for kind in campaign.system.entry_types
        if (found := [entry for entry in entries if entry.kind == kind.kind])
    ]
    return page(request, member, "characters/starters.html", groups=groups, has_revised=bool(offered.revised))
