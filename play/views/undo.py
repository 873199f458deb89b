"""Undoing, redoing, rewinding, resuming and closing a fight."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.forms import cleaned
from campaigns.members.access import READ, WRITE, for_gms
from campaigns.models import Member
from campaigns.web.pages import fragment
from campaigns.web.replies import done
from play.fights import history
from play.fights.lookup import find_fight, open_fight
from play.fights.resolver import close_unreadable
from play.forms import RedoForm
from rules.engine.errors import Stale


@for_gms(WRITE)
def undo(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight, stamp = find_fight(member.campaign, id), request.POST.get("stamp", "")
    if not (offer := history.offer_across_an_edge(member, fight, stamp)):
        history.undo(member, fight, stamp)
    elif offer.dependents or offer.obstacle or fight.ahead:
        # A fight that is taken back can't be redone, so one tap too many mustn't lose it.
        return fragment(request, member, "campaigns/acts/take_back.html", offer=offer)
    else:
        offer.carry_out()
        offer.announce()
    return done(request)


@for_gms(WRITE)
def redo(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    to = cleaned(RedoForm(request.POST))["to"]
    history.redo(member, find_fight(member.campaign, id), request.POST.get("stamp", ""), to)
    return done(request)


@for_gms(READ)
def undone_moves(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    moves, has_more = history.moves_ahead(fight), len(fight.ahead) > history.MOST_LISTED
    return fragment(request, member, "play/undone_moves.html", fight=fight, moves=moves, has_more=has_more)


@for_gms(WRITE)
def rewind(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    """Rewind the fight to just before a line of the log."""
    line = get_object_or_404(member.campaign.log, topic__startswith="fight:", key=key, mark__gt=0)
    fight = find_fight(member.campaign, int(line.topic.removeprefix("fight:")))
    history.rewind(member, fight, line.mark)
    is_at_the_table = urlsplit(request.headers.get("HX-Current-URL", "")).path == fight.get_absolute_url()
    return done(request, "" if is_at_the_table else fight.get_absolute_url())


@for_gms(WRITE)
def reopen(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    history.reopen(member, find_fight(member.campaign, id))
    return done(request)


@for_gms(WRITE)
def resume(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Resume after an undo, a fault, or a long stretch in which nobody was needed."""
    resolver = open_fight(member.campaign, id)
    resolver.fight.is_paused = False
    if "fresh" in request.POST:
        resolver.fight.kept_dice, resolver.live.kept = [], []
    resolver.fight.save()
    if not resolver.live.prompts:
        resolver.commit(member)
    return done(request)


@for_gms(WRITE)
def close(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Close a fight that can't be read, and so can't be ended by the rules."""
    fight = find_fight(member.campaign, id)
    if not fight.is_open:
        raise Stale("This fight is over.")
    close_unreadable(member, fight)
    return done(
        request, reverse("stage", args=[fight.campaign_id]) if fight.is_in_place else member.campaign.get_absolute_url()
    )
