"""Asking for a check, offering one, and withdrawing an offer."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns import log
from campaigns.members.access import BOTH, READ, WRITE, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from play.checks import asking
from play.checks.forms import CheckForm
from play.fights.lookup import open_fight
from play.procedures import procedures
from rules.engine.errors import Stale


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text[:17]) if text.isdecimal() else None


def _form(request: HttpRequest, member: Member, data: Any) -> CheckForm:
    # Only the GM can put a check ahead of what a fight is waiting for. A player's runs beside it.
    id = _number(request, "fight") if member.is_gm else None
    if data and data.get("secret") and not member.is_gm:
        raise PermissionDenied("Only the GM can make a check in secret.")
    return CheckForm(member, open_fight(member.campaign, id) if id else None, data, request.GET)


def _withdraw(member: Member, id: int) -> None:
    offer = get_object_or_404(member.campaign.procedures, pk=id)
    if offer.pk not in asking.offers_of(member):
        raise Stale("That offer is no longer waiting.")
    procedures.withdraw_unrolled(offer)


@for_players(BOTH)
def ask(request: HttpRequest, member: Member) -> HttpResponse:
    form = _form(request, member, sent(request))
    if not form.is_valid():
        return fragment(request, member, "play/checks/form.html", form=form)
    if "offer" in request.POST and not member.is_gm:
        asking.offer(form)
        return done(request)
    if replaced := _number(request, "replacing"):
        _withdraw(member, replaced)
    if not (lines := asking.ask(form)):
        return done(request)
    shown = [log.line_markup(member.campaign_id, f"result-{place}", line) for place, line in enumerate(lines)]
    return render(request, "play/result.html", {"lines": shown, "title": form.title(form.check)})


@for_players(READ)
def outlook(request: HttpRequest, member: Member) -> HttpResponse:
    form = _form(request, member, request.GET)
    return render(request, "play/checks/outlook.html", {"lines": form.outlook, "form": form})


@for_players(WRITE)
def withdraw(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    _withdraw(member, id)
    return done(request)
