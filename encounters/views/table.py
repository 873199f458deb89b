"""The live table, and what any player can do at it."""

import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import log
from campaigns.members.access import READ, WRITE, for_members, for_players
from campaigns.models import Member
from campaigns.models.campaign import new_token
from campaigns.web.pages import page
from campaigns.web.replies import done
from campaigns.web.uploads import download
from characters import roster
from encounters import fog, summary
from encounters.fights import bring_character, find_fight, open_sitting
from encounters.forms import ImproviseForm, PointForm, cleaned
from rules.common.refereeing.improvising import Improvise
from rules.engine.errors import Illegal, Stale


@for_members(READ)
def table(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    if member.is_gm and request.GET.get("as", "").isdecimal():
        member = member.looking_as(get_object_or_404(member.campaign.members.current(), pk=request.GET["as"][:17]))
    return page(request, member, "encounters/table.html", f"table:{id}", fight=fight, fog_strokes=fog.STROKES)


@for_players(WRITE)
def answer(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    sitting = open_sitting(member.campaign, id)
    sitting.runners.answer(member, sitting.live, request.POST)
    sitting.commit(member)
    return done(request)


@for_players(WRITE)
def take_back(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """A sealed answer, before it is revealed."""
    sitting = open_sitting(member.campaign, id)
    if not (own := [sealed for sealed in sitting.live.sealed if sealed.token in request.POST.getlist("token")]):
        raise Stale("That has been revealed already.")
    for sealed in own:
        sitting.runners.check(member, sealed.question.owner)
        sitting.live.take_back(sealed.token)
        # Or the standing answer would put it straight back.
        sitting.fight.habits = [piece for piece in sitting.fight.habits if piece != sealed.question.owner]
    sitting.commit(member)
    return done(request)


@for_players(WRITE)
def improvise(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    sitting, asked = open_sitting(member.campaign, id), cleaned(ImproviseForm(request.POST))
    prompt = sitting.live.prompt(asked["token"])
    sitting.runners.check(member, prompt.owner)
    if not (prompt.question and prompt.question.is_turn):
        raise Illegal("That is no turn to spend.")
    sitting.interject(Improvise(prompt.owner, asked["text"]))
    sitting.commit(member)
    return done(request)


@for_players(WRITE)
def habit(request: HttpRequest, member: Member, id: int, piece: str) -> HttpResponse:
    sitting = open_sitting(member.campaign, id)
    sitting.runners.check(member, piece)
    is_on = "on" in request.POST and piece in sitting.live.board.pieces
    sitting.fight.habits = [other for other in sitting.fight.habits if other != piece] + [piece] * is_on
    sitting.fight.save()
    return done(request)


@for_players(WRITE)
def join(request: HttpRequest, member: Member, id: int, character: int) -> HttpResponse:
    sitting, joining = open_sitting(member.campaign, id), roster.editable(member, character)
    if joining.is_away and not member.is_gm:
        joining.is_away = False
        joining.save()
    bring_character(sitting, joining, member)
    sitting.commit(member)
    return done(request)


@for_players(WRITE)
def ping(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    fight.ping = cleaned(PointForm(request.POST)) | {"id": new_token(), "by": member.name, "at": time.time()}
    fight.save()
    return done(request)


@for_members(READ)
def transcript(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    entries = log.for_audience(member.campaign, member.is_gm).filter(topic=fight.topic, undone=False)[1:]
    text = "".join(summary.as_markdown(fight.name, (log.line_of(entry, member.is_gm) for entry in entries)))
    return download(text, "text/markdown; charset=utf-8", fight.name, "md")
