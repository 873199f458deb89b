"""Rolls from a sheet, what the GM asks of the party, and the clock."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.html import escape

from campaigns import log
from campaigns.members.access import BOTH, READ, WRITE, for_gms, for_players
from campaigns.models import Campaign, Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import roster, sheet_locks
from characters.forms import TimeForm
from characters.models import Character
from characters.pending_checks import refuse_while_pending
from characters.sections import find_section
from play.checks.last_dealt_with import deal_with
from play.models import Procedure
from play.order_forms import find_order
from play.procedures import procedures
from play.procedures.forms import ProcedureForm
from play.procedures.resolver import ProcedureResolver
from rules.engine.errors import Illegal, Stale


def _form(request: HttpRequest, member: Member, key: str, id: int | None, data: Any) -> ProcedureForm:
    order = find_order(member.campaign.system.procedures, key)
    if not (order.on_sheet if id else member.is_gm):
        raise PermissionDenied("Only the GM can do that, from the party's page.")
    actor = roster.editable(member, id) if id else None
    party = roster.living(member.campaign)
    if actor and actor not in party:
        raise Illegal(f"{actor.name} is no longer with the party.")
    return ProcedureForm(member, order, party, actor, data, request.GET.dict())


@for_players(BOTH)
def procedure(request: HttpRequest, member: Member, key: str, id: int | None = None) -> HttpResponse:
    form = _form(request, member, key, id, sent(request))
    if not form.is_valid():
        return fragment(request, member, "play/procedure.html", form=form, order=form.order)
    begun = form.begin()
    return result(request, member, begun[0]) if form.actor else done(request)


def result(request: HttpRequest, member: Member, procedure: Procedure) -> HttpResponse:
    """Show what a procedure logged, since whoever rolled may be on a page that has no log."""
    entries = log.readable(member).filter(topic=procedure.topic)
    if procedure.is_open or not entries:
        return done(request)
    lines = [log.rendered(entry, member.is_gm) for entry in entries]
    return render(request, "play/result.html", {"lines": lines, "title": procedure.title})


@for_players(READ)
def outlook(request: HttpRequest, member: Member, key: str, id: int | None = None) -> HttpResponse:
    form = _form(request, member, key, id, request.GET)
    faults = [
        f"{form[name].label}: {error}" if name in form.fields else str(error)
        for name, errors in form.errors.items()
        for error in errors
    ]
    return HttpResponse("<br>".join(map(escape, faults + form.outlooks)))


@for_players(WRITE)
def answer(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    found = get_object_or_404(member.campaign.procedures, pk=id)
    if not found.is_open:
        raise Stale("That has been answered already.")
    resolver = ProcedureResolver(found, list(member.campaign.characters.all()))
    resolver.controllers.answer(member, resolver.live, request.POST)
    for prompt in resolver.live.prompts:
        if prompt.token in request.POST.getlist("token") and prompt.owner in resolver.controllers.characters:
            deal_with(member.campaign, prompt.owner)
    resolver.go_on(member)
    return result(request, member, found)


@for_gms(WRITE)
def cancel(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Call off a roll that has changed nothing yet. One that has is cancelled by taking its act back."""
    found = get_object_or_404(member.campaign.procedures, pk=id)
    if not found.is_open or (found.has_changed and found.act_id):
        raise Stale("That roll has moved on since your screen showed it.")
    procedures.withdraw_unrolled(found)
    return done(request)


@for_gms(WRITE)
def close(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    """Close a procedure that can't be read, or whose rule has failed."""
    found = get_object_or_404(member.campaign.procedures, pk=id)
    if not found.is_open:
        raise Stale("That is over already.")
    procedures.cancel(found, "The sheets stay as they are.")
    return done(request)


def _why_time_waits(campaign: Campaign, party: list[Character]) -> str:
    try:
        sheet_locks.refuse_in_a_fight(campaign, "letting time pass", party)
        refuse_while_pending(campaign, party)
    except Illegal as refusal:
        return str(refusal)
    return " ".join(f"{one.name} {why}" for one in party if (why := campaign.system.emergency(one.sheet)))


@for_gms(BOTH)
def pass_time(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, form, party = member.campaign, TimeForm(sent(request)), roster.living(member.campaign)
    obstacle = _why_time_waits(campaign, party)
    if not form.is_valid():
        return fragment(request, member, "play/pass_time.html", form=form, obstacle=obstacle)
    if obstacle:
        raise Illegal(obstacle)
    step = campaign.system.economy.time_passing(tuple(one.piece for one in party), form.minutes)
    procedures.begin(member, "Time passes", step, party)
    return done(request)


@for_players(WRITE)
def roll_section(request: HttpRequest, member: Member, id: int, key: str) -> HttpResponse:
    """Roll a section's values.

    Everyone sees it in the log, which is what keeps rolling again honest. Real dice are simply typed in.
    """
    character = roster.owned(member, id)
    section = find_section(character, key)
    if not (character.stage and section.roll):
        raise Http404
    character.dice = Character.Dice.AUTO
    procedures.begin(member, section.title, section.roll(character.piece), [character])
    return done(request, reverse("make-character", args=[member.campaign_id, id, key]))
