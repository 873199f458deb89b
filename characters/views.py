from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import READ, for_members
from campaigns.models import Member
from campaigns.pages import page


@for_members(READ)
def sheet(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    character = get_object_or_404(member.campaign.characters, pk=id)
    return page(request, member, "characters/sheet.html", f"sheet:{id}", character=character)
