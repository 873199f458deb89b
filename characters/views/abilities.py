"""Editing the abilities of a character or a catalogue entry. Only a GM can."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.members.access import BOTH, for_gms
from campaigns.models import Member
from characters import roster
from characters.abilities import holders
from characters.abilities.editor import Editor


@for_gms(BOTH)
def of_character(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    return Editor(request, member, holders.of_character(member, roster.editable(member, id))).reply()


@for_gms(BOTH)
def of_entry(request: HttpRequest, member: Member, kind: str, slug: str) -> HttpResponse:
    entry = get_object_or_404(member.campaign.catalogue, kind=kind, slug=slug).entry
    return Editor(request, member, holders.of_entry(member, entry)).reply()
