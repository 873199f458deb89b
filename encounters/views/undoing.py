"""How the GM takes a fight back, and lets it go on."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.members.access import WRITE, for_gms
from campaigns.models import Member
from campaigns.web.replies import done
from encounters import rewinding
from encounters.fights import find_fight, open_sitting


@for_gms(WRITE)
def undo(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    rewinding.undo(member, find_fight(member.campaign, id), request.POST.get("stamp", ""))
    return done(request)


@for_gms(WRITE)
def redo(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    rewinding.redo(member, find_fight(member.campaign, id), request.POST.get("stamp", ""))
    return done(request)


@for_gms(WRITE)
def rewind(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    """To just before a line of the log."""
    line = get_object_or_404(member.campaign.log, topic__startswith="fight:", key=key, mark__gt=0)
    fight = find_fight(member.campaign, int(line.topic.removeprefix("fight:")))
    rewinding.rewind(member, fight, line.mark)
    is_at_the_table = urlsplit(request.headers.get("HX-Current-URL", "")).path == fight.get_absolute_url()
    return done(request, "" if is_at_the_table else fight.get_absolute_url())


@for_gms(WRITE)
def reopen(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    rewinding.reopen(member, find_fight(member.campaign, id))
    return done(request)


@for_gms(WRITE)
def go_on(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """After an undo, a fault, or a long stretch in which nobody was needed."""
    sitting = open_sitting(member.campaign, id)
    sitting.fight.is_paused = False
    if "fresh" in request.POST:
        sitting.fight.kept_dice, sitting.live.kept = [], []
    sitting.fight.save()
    if not sitting.live.prompts:
        sitting.commit(member)
    return done(request)
