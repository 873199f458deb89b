"""Editing the abilities of one foe or ally of an encounter."""

from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns.members.access import BOTH, for_gms
from campaigns.models import Member
from characters.abilities.editor import Editor
from characters.abilities.holders import AbilityHolder, own_abilities
from encounters import drafts, roster
from encounters.views.encounters import find_encounter
from rules.common.setup import Document


@for_gms(BOTH)
def of_entrant(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    encounter = find_encounter(member, id)
    entrant = roster.find(encounter.plan, key)

    def save(abilities: list[Document]) -> None:
        edited = replace(entrant, sheet=entrant.sheet | {"abilities": abilities})
        drafts.save(encounter, roster.with_updated(encounter.plan, edited))

    held = own_abilities(member.campaign.system.sheet(entrant.sheet))
    holder = AbilityHolder(entrant.name, held, save, "This changes it in this encounter alone.")
    return Editor(request, member, holder).reply()
