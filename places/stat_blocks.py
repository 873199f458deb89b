"""Stat blocks in the place that is on the stage."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404
from django.urls import reverse
from msgspec.structs import replace

from campaigns import log
from campaigns.models import Member
from encounters import drafts, roster
from places import resident_effects, walking
from places.map_regions import FATES, fate_of, is_shown
from places.seeing import lookout_of, sight_of
from places.visit import Visit, open_visit
from play.fights.foes import edited
from play.stat_blocks.among_the_party import PartySite, run_outside_a_fight
from play.stat_blocks.sites import SITES, Site, Subject
from rules.common.documents import changed, differences
from rules.common.entries import Foe
from rules.common.scene_builder import card_of
from rules.common.setup import Entrant
from rules.engine.steps import Step


class PlaceSite(Site):
    scope = "This changes it in this place alone."

    def __init__(self, member: Member, where: str = "place", id: int = 0, visit: Visit | None = None) -> None:
        super().__init__(member, where)
        self.visit = visit or open_visit(member.campaign)

    def subject(self, piece: str) -> Subject:
        visit, gm = self.visit, self.member.is_gm
        if not (one := visit.residents.get(piece)):
            return PartySite(self.member, self.where).subject(piece)
        if not (gm or is_shown(visit, one, sight_of(visit, self.member))):
            raise Http404
        status, fate = resident_effects.status_of(self.campaign, one, gm), fate_of(visit, piece)
        if fate:
            status = replace(status, state=FATES[fate].state, tone=FATES[fate].tone)
        if one.hidden and not fate:
            status = replace(status, tags=[*status.tags, "Hidden"])
        route = [self.campaign.pk, visit.encounter_id, piece]
        abilities = reverse("entrant-abilities", args=route) if self._is_planned(piece) else ""
        return Subject(card_of(one, status, gm, one.hidden), one, None, True, fate != "dead", abilities)

    def _is_planned(self, piece: str) -> bool:
        return any(one.id == piece for one in self.visit.plan.entrants)

    def save(self, entrant: Entrant, foe: Foe) -> None:
        """What it is goes into the plan, and so outlasts a reset. How it is doing stays with the place."""
        campaign, id, full = self.campaign, entrant.id, self.campaign.system.full_sheet
        campaign.act.entitle(f"Changed: {entrant.name}", secret=True)
        changes = differences(full(entrant.sheet), full(foe.sheet))
        lasting = {path: value for path, value in changes.items() if path.split(".")[0] not in ("vitals", "things")}
        if self._is_planned(id):
            encounter = campaign.encounters.with_plans().get(pk=self.visit.encounter_id)
            planned = roster.find(encounter.plan, id)
            # A prisoner who has been stripped has no coin now, but had some to begin with.
            purse = planned.purse if foe.purse == entrant.purse else foe.purse
            sheet = changed(full(planned.sheet), lasting) if lasting else planned.sheet
            design = edited(planned, replace(foe, sheet=sheet, purse=purse))
            drafts.save(encounter, roster.with_updated(encounter.plan, design))
            visit, now = Visit(campaign, self.visit.key), {}
        else:
            visit, now = self.visit, {"newcomer": edited(entrant, foe)}
        if now or id in visit.state.residents or changes != lasting:
            fate = self._fate_after(entrant, foe) if changes != lasting else fate_of(visit, id)
            walking.change_resident(visit, id, sheet=foe.sheet, description=None, fate=fate, **now)

    def _fate_after(self, entrant: Entrant, foe: Foe) -> str:
        """The GM may have felled it, or raised it."""
        fate = fate_of(self.visit, entrant.id)
        tone = resident_effects.status_of(self.campaign, edited(entrant, foe), gm=True).tone
        return {"gone": "dead", "down": "down"}.get(tone, fate if fate == "yielded" else "")

    def people(self) -> dict[str, str]:
        visit = self.visit
        party = {piece: one.name for piece, one in visit.characters.items() if not (one.is_dead or one.is_retired)}
        return party | {id: one.name for id, one in visit.residents.items() if fate_of(visit, id) != "dead"}

    def run(self, steps: Sequence[tuple[str, Step[Any]]]) -> None:
        for piece, step in steps:
            if piece in self.visit.residents:
                self._run(self.visit.residents[piece], step)
            else:
                PartySite(self.member, self.where).run([(piece, step)])

    def _run(self, one: Entrant, step: Step[Any]) -> None:
        campaign, visit = self.campaign, self.visit
        is_seen = is_shown(visit, one, lookout_of(visit).sight(()))
        named = replace(one, name=one.name_for_players if is_seen else one.name, alias="", hidden=False)
        sheet, events = run_outside_a_fight(campaign, named, step)
        log.record(campaign, [event if is_seen else replace(event, for_players=None) for event in events])
        campaign.act.suggest(f"Changes to {named.name}'s conditions", secret=not is_seen)
        walking.change_resident(visit, one.id, sheet=resident_effects.stamped(sheet, campaign.clock))


SITES["place"] = PlaceSite
