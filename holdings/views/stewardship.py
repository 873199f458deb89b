"""The treasury, the days, and the cost of a defence."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.members.access import BOTH, READ, WRITE, for_gms, for_players
from campaigns.models import Member
from campaigns.web.pages import fragment, sent
from campaigns.web.replies import done
from characters import roster
from holdings import calendar, dealings, defence, records, treasury, works
from holdings.forms import DaysForm, ReckoningForm, TransferForm
from holdings.models import Defence
from holdings.views.actions import ask
from rules.common.holdings.records import Spending
from rules.engine.errors import Refused


@for_players(BOTH)
def transfer(request: HttpRequest, member: Member) -> HttpResponse:
    form, estate = (
        TransferForm(member, roster.living(member.campaign), sent(request)),
        records.estate_of(member.campaign),
    )
    if not form.is_valid():
        advice = "" if works.decides(member, estate) else "Taking from the treasury waits for the GM's approval."
        return ask(request, member, form, "Move money or items", "Move it", advice)
    moved = form.transfer()
    if moved.source == treasury.PARTY:
        asked = Spending(
            id=records.new_id(),
            name=moved.reason,
            by=member.name,
            to=moved.destination,
            coins=moved.coins,
            item=moved.item,
            quantity=moved.quantity,
        )
        works.spend_or_ask(member, estate, asked)
    else:
        treasury.move(member.campaign, moved, member)
        dealings.enriched(member, moved.destination)
    return done(request)


@for_gms(WRITE)
def reverse_entry(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    treasury.reverse(member.campaign, get_object_or_404(member.campaign.ledger, pk=id), member)
    return done(request)


@for_gms(BOTH)
def advance(request: HttpRequest, member: Member) -> HttpResponse:
    form = DaysForm(sent(request))
    if not form.is_valid():
        last = member.campaign.procedures.filter(minutes__gt=0, is_taken_back=False).last()
        return fragment(request, member, "holdings/advance.html", form=form, last=last)
    calendar.advance(member, form.cleaned_data["days"])
    return done(request)


@for_gms(READ)
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    form = DaysForm(request.GET)
    try:
        context = (
            calendar.preview(member.campaign, form.cleaned_data["days"])
            if form.is_valid()
            else {"refusal": form.errors["days"][0]}
        )
    except Refused as refusal:
        context = {"refusal": refusal}
    return fragment(request, member, "holdings/preview.html", **context)


@for_gms(BOTH)
def reckon(request: HttpRequest, member: Member, id: int) -> HttpResponse:
    found = get_object_or_404(Defence, pk=id, holding__campaign=member.campaign)
    form = ReckoningForm(records.estate_of(member.campaign), found.holding.slug, defence.fallen(found), sent(request))
    if not form.is_valid():
        return ask(
            request,
            member,
            form,
            found.encounter.name,
            "Confirm",
            "The garrison's dead are counted from the fight. The rest is yours to say.",
        )
    defence.settle(member, found, **form.reckoning())
    return done(request, reverse("treasury", args=[member.campaign_id]))
