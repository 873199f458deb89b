"""Bringing the party to a place."""

from django.urls import reverse
from msgspec.structs import replace

from campaigns import log
from campaigns.acts.commands import summon
from campaigns.models import Member
from campaigns.stage import put_on_stage
from places.state import Explorer
from places.visit import KIND, Visit


def bring_party(gm: Member, key: str) -> Visit:
    """Whoever has been there before stands where they were."""
    campaign, visit = gm.campaign, Visit(gm.campaign, key)
    characters = visit.plan.party(campaign)
    pieces = {character.piece for character in characters}
    entrants = visit.plan.setup(campaign, characters).entrants
    newcomers = {one.id: Explorer(one.at, one.facing) for one in entrants if one.id in pieces}
    log.note(campaign, f"The party comes to {visit.name}.", tone="heading")
    visit.save(replace(visit.state, party=newcomers | visit.state.party))
    put_on_stage(campaign, KIND, key)
    summon(gm, reverse("stage", args=[campaign.pk]), visit.name)
    return visit
