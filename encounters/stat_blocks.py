"""Stat blocks in the builder."""

from django.http import Http404
from django.urls import reverse

from campaigns.models import Member
from encounters import drafts, roster
from encounters.views.encounters import find_encounter
from play.fights.foes import edited
from play.stat_blocks.among_the_party import PartySite
from play.stat_blocks.sites import SITES, Site, Subject
from rules.common import alone
from rules.common.entries import Foe
from rules.common.scene_builder import card_of
from rules.common.setup import Entrant


class PlanSite(Site):
    scope = "This changes it in this encounter alone."
    has_vitals = False

    def __init__(self, member: Member, where: str, id: int) -> None:
        if not member.is_gm:
            raise Http404
        super().__init__(member, where)
        self.encounter = find_encounter(member, id)

    def subject(self, piece: str) -> Subject:
        campaign, plan = self.campaign, self.encounter.plan
        if not (entrant := next((one for one in plan.entrants if one.id == piece), None)):
            return PartySite(self.member, self.where).subject(piece)._replace(takes_conditions=False)
        status = alone.status_for(campaign.system, entrant, tuple(campaign.switches), campaign.clock, gm=True)
        route = [campaign.pk, self.encounter.pk, piece]
        return Subject(
            card_of(entrant, status, gm=True, hidden=entrant.hidden),
            entrant,
            is_editable=True,
            abilities_url=reverse("entrant-abilities", args=route),
            role_url=reverse("entrant", args=route, query={"alone": 1}),
        )

    def save(self, entrant: Entrant, foe: Foe) -> None:
        drafts.save(self.encounter, roster.with_updated(self.encounter.plan, edited(entrant, foe)))


SITES["plan"] = PlanSite
