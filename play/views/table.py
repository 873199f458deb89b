"""The live table, and what any player can do at it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import log
from campaigns.forms import cleaned
from campaigns.members.access import READ, WRITE, for_members, for_players, viewer_of
from campaigns.models import Member
from campaigns.web.pages import page
from campaigns.web.replies import done
from campaigns.web.uploads import download
from characters import roster
from play.fights import acts, remembered
from play.fights.arrivals import bring_character
from play.fights.lookup import find_fight, open_fight
from play.fights.transcript import as_markdown, entries_of
from play.forms import ImproviseForm
from rules.common.stunts.steps import Improvise
from rules.common.stunts.system_stunts import stunts_of
from rules.engine import fog
from rules.engine.errors import Illegal, Stale, Unreadable


@for_members(READ)
def table(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    campaign = member.campaign
    taken_back = campaign.changes.filter(kind=acts.KIND, act__is_taken_back=True)
    if id < 2**63 and not remembered.fight(campaign, id) and taken_back.exists():
        # The screens that were at its table load again.
        return redirect("stage", campaign.pk) if campaign.stage or campaign.shown else redirect(campaign)
    fight = find_fight(campaign, id)
    member = viewer_of(request, member)
    try:
        return page(request, member, "play/table.html", f"table:{id}", fight=fight, fog_strokes=fog.STROKES)
    except Unreadable as error:
        return page(request, member, "play/unreadable.html", fight=fight, why=error)


@for_players(WRITE)
def answer(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    resolver = open_fight(member.campaign, id)
    resolver.controllers.answer(member, resolver.live, request.POST)
    resolver.commit(member)
    return done(request)


@for_players(WRITE)
def take_back(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Withdraw a sealed answer before it is revealed."""
    resolver = open_fight(member.campaign, id)
    if not (own := [sealed for sealed in resolver.live.sealed if sealed.token in request.POST.getlist("token")]):
        raise Stale("That has been revealed already.")
    for sealed in own:
        resolver.controllers.check(member, sealed.question.owner)
        resolver.live.take_back(sealed.token)
        # Or the standing answer would put it straight back.
        resolver.fight.habits = [piece for piece in resolver.fight.habits if piece != sealed.question.owner]
    resolver.commit(member)
    return done(request)


@for_players(WRITE)
def improvise(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    resolver, asked = open_fight(member.campaign, id), cleaned(ImproviseForm(request.POST))
    prompt = resolver.live.prompt(asked["token"])
    resolver.controllers.check(member, prompt.owner)
    if not (prompt.question and prompt.question.is_turn):
        raise Illegal("That isn't a turn, so there is no action to spend.")
    board = resolver.live.board
    if objection := stunts_of(board).objection(board, board.fighters[prompt.owner]):
        raise Illegal(objection)
    resolver.interject(Improvise(prompt.owner, asked["text"]))
    resolver.commit(member)
    return done(request)


@for_players(WRITE)
def set_standing_answer(request: HttpRequest, member: Member, id: int, piece: str) -> HttpResponse:
    resolver = open_fight(member.campaign, id)
    resolver.controllers.check(member, piece)
    is_on = "on" in request.POST and piece in resolver.live.board.pieces
    resolver.fight.habits = [other for other in resolver.fight.habits if other != piece]
    if is_on:
        resolver.fight.habits.append(piece)
    resolver.fight.save()
    return done(request)


@for_players(WRITE)
def join(request: HttpRequest, member: Member, id: int, character: int) -> HttpResponse:
    resolver, joining = open_fight(member.campaign, id), roster.editable(member, character)
    if joining.is_away and not member.is_gm:
        joining.is_away = False
        joining.save()
    bring_character(resolver, joining, member)
    resolver.commit(member)
    return done(request)


@for_members(READ)
def transcript(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    fight = find_fight(member.campaign, id)
    entries = entries_of(fight, member.is_gm)
    text = "".join(as_markdown(fight.name, (log.line_of(entry, member.is_gm) for entry in entries)))
    return download(text, "text/markdown; charset=utf-8", fight.name, "md")
