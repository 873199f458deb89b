"""Sending a message, picking whom to speak as, and the speakers' portraits."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import log
from campaigns.log import chat
from campaigns.log.speakers import Present, present_for
from campaigns.log.speaking_as import MAX_NAME
from campaigns.members.access import READ, WRITE, for_members
from campaigns.models import Member
from campaigns.pictures import picture_response
from campaigns.web.pages import fragment
from campaigns.web.replies import done


@for_members(WRITE)
def say(request: HttpRequest, member: Member) -> HttpResponse:
    chat.say(member, request.POST.get("text", ""), request.POST.get("speaker", "")[: MAX_NAME + 1])
    return done(request)


def _offered(member: Member) -> list[Present]:
    by_name: dict[str, Present] = {}
    for one in present_for(member):
        if not one.is_hidden:
            by_name.setdefault(one.name, one)
    return list(by_name.values())


@for_members(READ)
def speakers(request: HttpRequest, member: Member) -> HttpResponse:
    return fragment(request, member, "campaigns/speakers.html", speakers=_offered(member), max_name=MAX_NAME)


@for_members(READ)
def portrait(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    """For whoever can read a line that has it, wherever the party has gone since, or could speak such a line."""
    picture = get_object_or_404(member.campaign.pictures, key=key)
    lines = log.readable(member).filter(topic="chat", for_gm__speech__portrait=key)
    is_shown = any(one.portrait == key for one in _offered(member)) or lines.exists()
    if not is_shown:
        raise Http404
    return picture_response(picture)
