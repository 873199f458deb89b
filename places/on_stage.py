"""A place as one of the things that the stage shows."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.live.fragments import render
from campaigns.log.tail import Tail
from campaigns.members.access import viewer_of
from campaigns.memory import writes_to
from campaigns.models import Campaign, Member
from campaigns.stage import on_stage
from campaigns.stage.kinds import Showable, register
from campaigns.web.pages import page
from encounters.models import Encounter
from places.arriving import bring_party
from places.fights.prompts import last_fight_id
from places.map_regions import map_regions
from places.visit import KIND, Visit
from rules.engine import fog
from rules.engine.errors import Illegal


class PlaceOnStage(Showable):
    name, noun, icon = KIND, "Place", "campfire"
    sign, button = "The party is exploring", "To the map"
    inputs = writes_to(Encounter, Campaign)

    def titles(self, campaign: Campaign) -> dict[str, str]:
        mapless = campaign.encounters.filter(stored_plan__mapless=True).values("pk")
        return dict(campaign.encounters.exclude(pk__in=mapless).values_list("key", "name"))

    def title_on_stage(self, campaign: Campaign, key: str) -> str:
        if on_stage(campaign, KIND) != key:
            return ""
        return campaign.encounters.filter(key=key).values_list("name", flat=True).first() or ""

    def show(self, gm: Member, key: str) -> None:
        if not gm.campaign.system.has_map:
            raise Illegal("This game is played without a map.")
        bring_party(gm, key)

    def draw(self, member: Member, key: str) -> SafeString:
        campaign, visit = member.campaign, Visit(member.campaign, key)
        regions = map_regions(visit, member) | {"log": Tail(campaign).html_for(member)}
        return render("places/big_stage.html", {"campaign": campaign, "visit": visit, "regions": regions})

    def address(self, campaign: Campaign, key: str) -> str:
        return reverse("stage", args=[campaign.pk])

    def page(self, request: HttpRequest, member: Member, key: str) -> HttpResponse:
        campaign, visit = member.campaign, Visit(member.campaign, key)
        if fight := visit.open_fight:
            return redirect("table", campaign.pk, fight)
        member = viewer_of(request, member)
        after = last_fight_id(visit) if request.GET.get("after") == str(last_fight_id(visit)) else None
        screen = f"place:{visit.encounter_id}"
        return page(
            request,
            member,
            "places/place.html",
            screen,
            open_tab="chat",
            visit=visit,
            fog_strokes=fog.STROKES,
            after=after,
        )


register(PlaceOnStage())
