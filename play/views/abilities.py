"""Editing the abilities of someone in a fight."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.members.access import BOTH, for_gms
from campaigns.models import Member
from characters.abilities.editor import Editor
from characters.abilities.holders import AbilityHolder, own_abilities
from play.fights.lookup import open_fight
from rules.common.refereeing.sheet_edits import EditSheet
from rules.common.setup import Document


@for_gms(BOTH)
def of_fighter(request: HttpRequest, member: Member, id: int, who: str) -> HttpResponse:
    resolver = open_fight(member.campaign, id)
    if not (fighter := resolver.live.board.fighters.get(who)):
        raise Http404

    def save(abilities: list[Document]) -> None:
        resolver.interject(EditSheet(who, {"abilities": abilities}), overruling=True)
        resolver.commit(member)

    note = "" if who in resolver.controllers.characters else "This changes it in this fight alone."
    return Editor(request, member, AbilityHolder(fighter.name, own_abilities(fighter.sheet), save, note)).reply()
