"""The live panels of the place that is on the stage, the way back to it, and its big screen."""

from collections.abc import Set

from django.http import Http404
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns import log
from campaigns.dock.signs import Sign, add_sign
from campaigns.live.fragments import joined, render
from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.log.tail import Tail
from campaigns.memory import ANYTHING, writes_to
from campaigns.models import Campaign, Member
from campaigns.stage import BIG_SCREENS, on_stage
from characters.panels import ClockPanel
from encounters.models import Encounter
from places import walkers
from places.exits import exits_of
from places.following import leader_of
from places.map_regions import map_regions
from places.prompts import prompts_for_gm
from places.visit import KIND, Visit, current_visit
from play.fights.panels import OpenFightsPanel

LATEST = 3


class VisitPanel(Panel):
    """The page's key is its encounter's id. Once the party leaves or fights, its socket closes and it loads again."""

    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        # The panels share one, and so all that it works out.
        visit = campaign.memory.get("visit on screens", ANYTHING, lambda: current_visit(campaign))
        if not visit or key not in (0, visit.encounter_id) or visit.open_fight:
            raise Http404
        self.visit = visit


@on_screens("place")
class PlacePanel(VisitPanel):
    def shared(self, gm: bool) -> Regions:
        visit = self.visit
        regions = {"place-name": self.recall("places/name.html", name=visit.name)}
        if gm:
            regions["place-prompts"] = prompts_for_gm(visit)
            regions["place-hold"] = self.recall("places/hold.html", is_held=visit.state.is_held)
        return regions

    def private(self, member: Member) -> Regions:
        visit = self.visit
        notes = self.recall("places/notes.html", notes=self._notes(member))
        return map_regions(visit, member) | {"place-notes": notes}

    def _notes(self, member: Member) -> list[str]:
        """Why this member's characters aren't moving or are moving by themselves, and what to do first."""
        visit, party = self.visit, self.visit.state.party
        own, exits = walkers.own_characters(visit, member), {exit.at for exit in exits_of(visit)}
        notes = ["The GM is holding everyone still"] if visit.state.is_held and not member.is_gm else []
        if member.role == "player" and not own:
            notes.append("You have no character here. See Party")
        for one in own:
            if leader := leader_of(visit, one.piece):
                notes.append(f"{one.name} {'follows' if walkers.can_walk(one) else 'is carried by'} {leader.name}")
            if party[one.piece].at in exits and not member.is_gm:
                notes.append(f"{one.name} is at the exit. The GM takes the party through")
        if own and visit.plan.lighting.is_dark and not any(one.light or one.sees_in_dark for one in party.values()):
            notes.append("It is dark here. Tap your token for a light")
        elif (
            not notes and any(walkers.can_walk(one) for one in own) and not any(party[one.piece].walked for one in own)
        ):
            notes.append("Tap a square to walk there")
        return notes


@on_screens("place")
class LatestLinesPanel(Panel):
    def __init__(self, campaign: Campaign, key: int, here: Set[int]) -> None:
        super().__init__(campaign, key, here)
        self.tail = Tail(campaign)

    def shared(self, gm: bool) -> Regions:
        entries = self.tail.shared(gm)[-LATEST:]

        def draw() -> SafeString:
            return joined(self.recall("play/latest.jinja", line=log.line_of(entry, gm)) for entry in entries)

        return {"latest": self.campaign.memory.latest(("latest lines", gm), [entry.pk for entry in entries], draw)}


on_screens("place")(ClockPanel)
on_screens("place")(OpenFightsPanel)


def _sign(campaign: Campaign, gm: bool) -> Sign | None:
    key = on_stage(campaign, KIND)
    name = key and campaign.encounters.filter(key=key).values_list("name", flat=True).first()
    return Sign("campfire", "Exploring", name, reverse("stage", args=[campaign.pk]), "To the map") if name else None


add_sign(_sign, writes_to(Encounter))


def big_screen(onlooker: Member, key: str) -> SafeString:
    campaign, visit = onlooker.campaign, Visit(onlooker.campaign, key)
    regions = map_regions(visit, onlooker) | {"log": Tail(campaign).html_for(onlooker)}
    return render("places/big_stage.html", {"campaign": campaign, "visit": visit, "regions": regions})


BIG_SCREENS[KIND] = big_screen
