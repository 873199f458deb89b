"""The live panels of the place that is on the stage."""

from collections.abc import Set

from django.http import Http404

from campaigns.live.screens import Panel, Regions, on_screens
from campaigns.log.tail import Tail
from campaigns.memory import ANYTHING
from campaigns.models import Campaign, Member
from characters.panels import ClockPanel
from places import walkers
from places.exits import exits_of
from places.following import leader_of
from places.map_regions import explorer_card, map_regions
from places.prompts import prompts_for_gm
from places.seeing import with_senses
from places.visit import current_visit
from play.fights.panels import OpenFightsPanel
from play.latest_lines import latest_lines
from play.own_figures import own_figures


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
        regions = map_regions(visit, member) | {"place-notes": notes}
        if not member.is_gm:
            regions |= own_figures(member, [explorer_card(visit, one) for one in walkers.own_characters(visit, member)])
        return regions

    def _notes(self, member: Member) -> list[str]:
        """Why this member's characters aren't moving or are moving by themselves, and what to do first."""
        visit, party = self.visit, with_senses(self.visit, self.visit.state.party)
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
        return {"latest": latest_lines(self.tail, gm)}


on_screens("place")(ClockPanel)
on_screens("place")(OpenFightsPanel)
